//go:build unix

package trial

import (
	"os/exec"
	"syscall"

	"github.com/anmitsu/go-shlex"
)

func splitCommand(line string) ([]string, error) { return shlex.Split(line, true) }

// startGroup starts a command in a process group of its own.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, nil
}
