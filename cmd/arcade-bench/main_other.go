//go:build !linux

// Command arcade-bench reads its figures from /proc, so it runs on Linux only.
package main

import "log"

func main() { log.Fatal("arcade-bench runs on Linux only") }
