//go:build unix

package trial

import (
	"os/exec"
	"syscall"

	"arcade.example/arcade/internal/text/cmdline"
)

func splitCommand(line string) ([]string, error) { return cmdline.Split(line) }

// startGroup starts a command in a process group of its own.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, nil
}
