//go:build !linux

package testkit

import "syscall"

// EndWithTests returns empty attributes: only Linux signals a child when its parent ends.
func EndWithTests(syscall.Signal) *syscall.SysProcAttr { return &syscall.SysProcAttr{} }
