package store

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
)

func TestSQLiteIsPrivateAndDurableInAnyFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes, and forbids these names")
	}
	dir := filepath.Join(t.TempDir(), "it's 100%41 ödd?mode=ro#x", "data")
	s := open(t, Options{Dir: dir})
	addPlayers(t, s, "a")
	check(t, s.db.update(func(in session) error {
		settings, err := one(in, itself[string], `SELECT journal_mode || synchronous || fullfsync || checkpoint_fullfsync
			FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync, pragma_checkpoint_fullfsync`)
		if settings != "wal211" {
			t.Errorf("the writer runs with %q, want WAL, synchronous=FULL and both kinds of fullfsync", settings)
		}
		return err
	}))
	equal(t, must(os.Stat(dir)).Mode().Perm(), 0o700)
	for _, name := range []string{databaseFile, databaseFile + "-wal", databaseFile + "-shm", lockFile} {
		equal(t, must(os.Stat(filepath.Join(dir, name))).Mode().Perm(), 0o600)
	}
	wantMention(t, errorOf(Open(t.Context(), games.Catalog(), Options{Dir: dir})), "another arcade server")
	equal(t, s.Peers() == nil, true)
	check(t, s.Close())
	equal(t, must(open(t, Options{Dir: dir}).Player("a")), player("a"))
}

func refusesNewerRelease(t *testing.T, opts Options) {
	s := open(t, opts)
	must(s.db.exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
	check(t, s.Close())
	wantMention(t, errorOf(Open(t.Context(), games.Catalog(), opts)), "newer release")
}

func TestSQLiteRefusesANewerRelease(t *testing.T) { refusesNewerRelease(t, Options{Dir: t.TempDir()}) }

func TestSQLiteLeavesADamagedFileAlone(t *testing.T) {
	dir, junk := t.TempDir(), []byte(strings.Repeat("junk", 2000))
	check(t, os.WriteFile(filepath.Join(dir, databaseFile), junk, 0o600))
	wantMention(t, errorOf(Open(t.Context(), games.Catalog(), Options{Dir: dir})), "not a database")
	equal(t, must(os.ReadFile(filepath.Join(dir, databaseFile))), junk)
}

// The page limit gives the same error as a full disk.
func TestWritesWorkAgainAfterAFullDisk(t *testing.T) {
	s := open(t, Options{Dir: t.TempDir()})
	m := newMatch("m", "pig", hall.Solo, "", "")
	addMatches(t, s, m)
	must(s.db.exec(`PRAGMA max_page_count = 1`))
	grow := func(tx hall.Tx) error {
		// Even a change that ignores its errors must leave nothing behind.
		_ = tx.SaveMatch(m, moved(m))
		_ = tx.PutPlayer(hall.Player{ID: "big", Name: strings.Repeat("x", 50_000)})
		_ = tx.PutPlayer(player("small"))
		return nil
	}
	wantMention(t, s.Update(grow), "full")
	wantStored(t, s, m)
	equal(t, must(s.Totals()).Players, 0)

	must(s.db.exec(`PRAGMA max_page_count = 100000`))
	check(t, s.Ping(t.Context()), s.Update(grow))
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
	equal(t, must(s.Totals()).Players, writes)
	if n := commits.Load(); n < 1 || n > writes/4 {
		t.Fatalf("%d writes took %d commits", writes, n)
	}
}

// explained notes the plan of every query that runs through it.
type explained struct {
	session
	plans []string
}

func (e *explained) query(each func(row) error, statement string, args ...any) error {
	plan, err := all(e.session, func(step *string) []any { return []any{new(int), new(int), new(int), step} }, `EXPLAIN QUERY PLAN `+statement, args...)
	if err != nil {
		return err
	}
	e.plans = append(e.plans, plan...)
	return e.session.query(each, statement, args...)
}

func TestPlayersQueriesReadNoWholeTable(t *testing.T) {
	s := open(t, Options{Dir: t.TempDir()})
	fill(t, s)
	in := &explained{session: s.db}
	r := reader{in, s.games, s.aside}
	check(t, errorOf(r.Top("pig", 10)), errorOf(r.Standing("pig", "a")), errorOf(r.History("b", 10)), errorOf(r.Unfinished("a")),
		errorOf(r.Match("table")), errorOf(r.MatchID("code-table")), errorOf(r.Tables(hall.Playing, 10)), errorOf(r.Deadlines(10)),
		errorOf(r.PlayerByKey("key-a")), errorOf(r.PlayerByName("namea")), errorOf(r.Keys("a")), errorOf(r.Tallies("a", "vs/")),
		errorOf(r.HeldSeats("a")), errorOf(r.Finished("a", hall.Ending{}, 10)), errorOf(r.QuickTables("pig", at(0))), errorOf(r.RankedRatings("pig", "pig", false)))
	for _, step := range in.plans {
		if strings.HasPrefix(step, "SCAN") && step != "SCAN page" {
			t.Errorf("a query does this: %s", step)
		}
	}
	equal(t, len(in.plans) > 12, true)
}
