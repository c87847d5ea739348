package db

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"arcade.example/arcade/internal/testkit"
)

func TestSQLiteIsPrivateAndDurableInAnyFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes, and forbids these names")
	}
	dir := filepath.Join(t.TempDir(), "it's 100%41 ödd?mode=ro#x", "data")
	s := open(t, Options{Dir: dir})
	addPlayers(t, s, "a")
	testkit.Check(t, s.Update(func(tx *Tx) error {
		settings, err := Value[string](tx, `SELECT journal_mode || synchronous || fullfsync || checkpoint_fullfsync
			FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync, pragma_checkpoint_fullfsync`)
		if settings != "wal211" {
			t.Errorf("the writer runs with %q, want WAL, synchronous=FULL and both kinds of fullfsync", settings)
		}
		return err
	}))
	testkit.Equal(t, testkit.Must(os.Stat(dir)).Mode().Perm(), 0o700)
	for _, name := range []string{databaseFile, databaseFile + "-wal", databaseFile + "-shm", lockFile} {
		testkit.Equal(t, testkit.Must(os.Stat(filepath.Join(dir, name))).Mode().Perm(), 0o600)
	}
	testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), Options{Dir: dir})), "another arcade server")
	testkit.Equal(t, s.Peers() == nil, true)
	testkit.Check(t, s.Close())
	testkit.Check(t, findPlayer(open(t, Options{Dir: dir}), "a"))
}

func refusesNewerRelease(t *testing.T, opts Options) {
	s := open(t, opts)
	testkit.Must(s.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
	testkit.Check(t, s.Close())
	testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), opts)), "newer release")
}

func TestSQLiteRefusesANewerRelease(t *testing.T) { refusesNewerRelease(t, Options{Dir: t.TempDir()}) }

func TestSQLiteLeavesADamagedFileAlone(t *testing.T) {
	dir, junk := t.TempDir(), []byte(strings.Repeat("junk", 2000))
	testkit.Check(t, os.WriteFile(filepath.Join(dir, databaseFile), junk, 0o600))
	testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), Options{Dir: dir})), "not a database")
	testkit.Equal(t, testkit.Must(os.ReadFile(filepath.Join(dir, databaseFile))), junk)
}

// The page limit gives the same error as a full disk.
func TestWritesWorkAgainAfterAFullDisk(t *testing.T) {
	s := open(t, Options{Dir: t.TempDir()})
	addMatch(t, s)
	testkit.Must(s.Exec(`PRAGMA max_page_count = 1`))
	grow := func(tx *Tx) error {
		// Even a change that ignores its errors must leave nothing behind.
		_ = tx.Exec(updateMatch)
		_ = addPlayer(tx, strings.Repeat("x", 50_000))
		_ = addPlayer(tx, "small")
		return nil
	}
	testkit.ErrorContains(t, s.Update(grow), "full")
	wantMoves(t, s, 0)
	testkit.Equal(t, count(t, s, "players"), 0)

	testkit.Must(s.Exec(`PRAGMA max_page_count = 100000`))
	testkit.Check(t, s.Ping(t.Context()), s.Update(grow))
	wantMoves(t, s, 1)
}

func TestQueuedWritesShareCommits(t *testing.T) {
	var commits atomic.Int32
	s := open(t, Options{Dir: t.TempDir(), OnCommit: func(time.Duration) { commits.Add(1) }})
	const writes = 200
	var started, done sync.WaitGroup
	started.Add(writes)
	for i := range writes {
		done.Go(func() {
			started.Done()
			if err := s.Update(func(tx *Tx) error { started.Wait(); return addPlayer(tx, fmt.Sprint(i)) }); err != nil {
				t.Error(err)
			}
		})
	}
	done.Wait()
	testkit.Equal(t, count(t, s, "players"), writes)
	if n := commits.Load(); n < 1 || n > writes/4 {
		t.Fatalf("%d writes took %d commits", writes, n)
	}
}
