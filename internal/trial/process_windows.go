package trial

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// splitCommand follows Windows, where a backslash is part of a path.
func splitCommand(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }

// startGroup starts a command in a job, which its children inherit.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	// In a group of its own, it does not die of the ctrl+c that is meant for the trial.
	cmd.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	// If it cannot join the job, the process itself is still killed.
	if handle, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(cmd.Process.Pid)); err == nil {
		_ = windows.AssignProcessToJobObject(job, handle)
		_ = windows.CloseHandle(handle)
	}
	return func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
	}, nil
}
