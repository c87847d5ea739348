// Package bintest builds the real arcade program and runs it for tests, on
// loopback and with an empty environment.
package bintest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"arcade.example/arcade/internal/testkit"
)

// patience bounds every wait. Only a failing test waits this long.
const patience = 45 * time.Second

// Binary is a built program. Set Env on a copy to give it an environment.
type Binary struct {
	Path string
	Env  []string
}

// Main is a TestMain: it builds the program into binary, runs the tests, and
// removes it.
func Main(m *testing.M, binary *Binary) {
	dir, err := os.MkdirTemp("", "arcade-bin-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary.Path = filepath.Join(dir, "arcade")
	if runtime.GOOS == "windows" {
		binary.Path += ".exe"
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary.Path, "arcade.example/arcade/cmd/arcade")
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building arcade: %v\n%s", err, output))
	}
	m.Run()
}

// Command prepares a run in a folder of its own, for tests that need more than Run.
func (b Binary) Command(ctx context.Context, t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(ctx, b.Path, args...)
	command.Dir = t.TempDir()
	command.Env = append([]string{}, b.Env...) // nil would inherit the test's
	command.SysProcAttr = testkit.EndWithTests(syscall.SIGKILL)
	return command
}

// Result is what a finished run left.
type Result struct {
	Exit           int
	Stdout, Stderr string
}

// Run runs the program to its end.
func (b Binary) Run(t testing.TB, stdin string, args ...string) Result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var stdout, stderr strings.Builder
	command := b.Command(ctx, t, args...)
	command.Stdin = strings.NewReader(stdin)
	command.Stdout = &stdout
	command.Stderr = &stderr
	err := command.Run()
	_, exited := errors.AsType[*exec.ExitError](err)
	if ctx.Err() != nil || err != nil && !exited {
		t.Fatalf("arcade %q: %v\n%s", args, err, &stderr)
	}
	return Result{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}
