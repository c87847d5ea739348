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

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
)

func TestSQLiteIsPrivateAndDurableInAnyFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes, and forbids these names")
	}
	dir := filepath.Join(t.TempDir(), "it's 100%41 ödd?mode=ro#x", "data")
	s := open(t, Options{Dir: dir})
	addPlayers(t, s, "a")
	testkit.Check(t, s.db.update(func(in executor) error {
		settings, err := one(in, itself[string], `SELECT journal_mode || synchronous || fullfsync || checkpoint_fullfsync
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
	testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), games.Catalog(), Options{Dir: dir})), "another arcade server")
	testkit.Equal(t, s.Peers() == nil, true)
	testkit.Check(t, s.Close())
	testkit.Equal(t, testkit.Must(open(t, Options{Dir: dir}).Player("a")), player("a"))
}

func refusesNewerRelease(t *testing.T, opts Options) {
	s := open(t, opts)
	testkit.Must(s.db.exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
	testkit.Check(t, s.Close())
	testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), games.Catalog(), opts)), "newer release")
}

func TestSQLiteRefusesANewerRelease(t *testing.T) { refusesNewerRelease(t, Options{Dir: t.TempDir()}) }

func TestSQLiteLeavesADamagedFileAlone(t *testing.T) {
	dir, junk := t.TempDir(), []byte(strings.Repeat("junk", 2000))
	testkit.Check(t, os.WriteFile(filepath.Join(dir, databaseFile), junk, 0o600))
	testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), games.Catalog(), Options{Dir: dir})), "not a database")
	testkit.Equal(t, testkit.Must(os.ReadFile(filepath.Join(dir, databaseFile))), junk)
}

// The page limit gives the same error as a full disk.
func TestWritesWorkAgainAfterAFullDisk(t *testing.T) {
	s := open(t, Options{Dir: t.TempDir()})
	m := newMatch("m", "pig", match.Solo, "", "")
	addMatches(t, s, m)
	testkit.Must(s.db.exec(`PRAGMA max_page_count = 1`))
	grow := func(tx hall.Tx) error {
		// Even a change that ignores its errors must leave nothing behind.
		_ = tx.SaveMatch(m, moved(m))
		_ = tx.PutPlayer(account.Player{ID: "big", Name: strings.Repeat("x", 50_000)})
		_ = tx.PutPlayer(player("small"))
		return nil
	}
	testkit.ErrorContains(t, s.Update(grow), "full")
	wantStored(t, s, m)
	testkit.Equal(t, testkit.Must(s.Totals()).Players, 0)

	testkit.Must(s.db.exec(`PRAGMA max_page_count = 100000`))
	testkit.Check(t, s.Ping(t.Context()), s.Update(grow))
	wantStored(t, s, moved(m))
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
			if err := s.Update(func(tx hall.Tx) error { started.Wait(); return tx.PutPlayer(player(fmt.Sprint(i))) }); err != nil {
				t.Error(err)
			}
		})
	}
	done.Wait()
	testkit.Equal(t, testkit.Must(s.Totals()).Players, writes)
	if n := commits.Load(); n < 1 || n > writes/4 {
		t.Fatalf("%d writes took %d commits", writes, n)
	}
}

// explained notes the plan of every query that runs through it.
type explained struct {
	executor
	plans []string
}

func (e *explained) query(each func(row) error, statement string, args ...any) error {
	plan, err := all(e.executor, func(step *string) []any { return []any{new(int), new(int), new(int), step} }, `EXPLAIN QUERY PLAN `+statement, args...)
	if err != nil {
		return err
	}
	e.plans = append(e.plans, plan...)
	return e.executor.query(each, statement, args...)
}

func TestPlayersQueriesReadNoWholeTable(t *testing.T) {
	s := open(t, Options{Dir: t.TempDir()})
	fill(t, s)
	in := &explained{executor: s.db}
	r := reader{in, s.games, s.aside}
	testkit.Check(t, testkit.ErrorOf(r.Top("pig", 10)), testkit.ErrorOf(r.Standing("pig", "a")), testkit.ErrorOf(r.History("b", 10)), testkit.ErrorOf(r.Unfinished("a")),
		testkit.ErrorOf(r.Match("table")), testkit.ErrorOf(r.MatchID("code-table")), testkit.ErrorOf(r.Tables(match.Playing, 10)), testkit.ErrorOf(r.Deadlines(10)),
		testkit.ErrorOf(r.PlayerByKey("key-a")), testkit.ErrorOf(r.PlayerByName("namea")), testkit.ErrorOf(r.Keys("a")), testkit.ErrorOf(r.Tallies("a", "vs/")),
		testkit.ErrorOf(r.HeldSeats("a")), testkit.ErrorOf(r.Finished("a", match.Ending{}, 10)), testkit.ErrorOf(r.QuickTables("pig", at(0))), testkit.ErrorOf(r.RankedRatings("pig", "pig", false)))
	for _, step := range in.plans {
		if strings.HasPrefix(step, "SCAN") && step != "SCAN page" {
			t.Errorf("a query does this: %s", step)
		}
	}
	testkit.Equal(t, len(in.plans) > 12, true)
}
