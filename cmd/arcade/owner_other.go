//go:build !unix

package main

import "io/fs"

func owner(fs.FileInfo) (user, group int) { return 0, 0 }
