package pgtest

import "syscall"

// dieWithTest ends the cluster even if the test times out and runs no cleanup.
func dieWithTest(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGQUIT }
