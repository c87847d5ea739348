package testkit

import "syscall"

// EndWithTests returns attributes that send a child process a signal when the
// tests' own process ends, even by a timeout that runs no cleanup.
func EndWithTests(signal syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: signal}
}
