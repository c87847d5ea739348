//go:build !linux

package bintest

import "syscall"

func dieWithParent() *syscall.SysProcAttr { return nil }
