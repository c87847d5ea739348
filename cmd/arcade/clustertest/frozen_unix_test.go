//go:build unix

package clustertest

import (
	"path/filepath"
	"syscall"
	"testing"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

func TestAFrozenNodeDoesNotKeepARestoreOut(t *testing.T) {
	t.Parallel()
	where := []string{"--data", t.TempDir(), "--database", pgtest.Start(t).URL}
	node, backup := arcade.Serve(t, where...), filepath.Join(t.TempDir(), "arcade.backup")
	testkit.Equal(t, arcade.Run(t, "", append([]string{"backup", backup}, where...)...).Exit, 0)
	node.Signal(syscall.SIGSTOP)
	restore := append([]string{"restore", "--force", backup}, where...)
	testkit.Contains(t, arcade.Run(t, "", restore...).Stderr, "(arcade from 127.0.0.1): stop every node first; one that is frozen")
	testkit.Eventually(t, "the restore", func() bool { return arcade.Run(t, "", restore...).Exit == 0 })
	node.Signal(syscall.SIGCONT)
	node.WaitFor("connected to PostgreSQL again")
}
