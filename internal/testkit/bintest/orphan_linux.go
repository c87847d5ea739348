package bintest

import "syscall"

// dieWithParent keeps a test run that is itself killed from leaving servers behind.
func dieWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
