package db

import (
	"bytes"
	"database/sql"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/testkit"
)

func refusedStart(t *testing.T, opts Options, want ...string) {
	t.Helper()
	testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), games.Catalog(), opts)), want...)
}

// spoilPlayers overwrites the first page of a closed database's players.
func spoilPlayers(t *testing.T, path string) {
	var page, size int
	testkit.Check(t, withSQLite(path, func(db *sql.DB) error {
		return db.QueryRow(`SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'players'`).Scan(&page, &size)
	}))
	content := testkit.Must(os.ReadFile(path))
	copy(content[(page-1)*size:], strings.Repeat("junk", size/4))
	testkit.Check(t, os.WriteFile(path, content, 0o600))
}

func TestDamageThatLeavesNoTraceIsFoundInUseAndRefusedAtTheNextStart(t *testing.T) {
	opts := Options{Dir: t.TempDir()}
	path := filepath.Join(opts.Dir, databaseFile)
	s := open(t, opts)
	addPlayers(t, s, "a")
	testkit.Check(t, s.Close())
	spoilPlayers(t, path)
	testkit.Check(t, markStopped(path)) // as when a disk fails

	s, err := Open(t.Context(), games.Catalog(), opts)
	if err == nil {
		err = testkit.ErrorOf(s.Player("a"))
		testkit.ErrorContains(t, s.Ping(t.Context()), "malformed", damageRemedy)
		testkit.Check(t, s.Close())
	}
	testkit.ErrorContains(t, err, "malformed", damageRemedy)
	refusedStart(t, opts, damageRemedy)
	refusedStart(t, opts, damageRemedy)
}

func TestASwapThatIsCutShortLeavesTheDatabaseInPlace(t *testing.T) {
	opts := Options{Dir: t.TempDir()}
	s := open(t, opts)
	addPlayers(t, s, "a")
	testkit.Check(t, s.Close())
	testkit.Check(t, keepDatabase(filepath.Join(opts.Dir, databaseFile), filepath.Join(opts.Dir, beforeUpgrade)))
	testkit.Equal(t, testkit.Must(open(t, opts).Totals()).Players, 1)
}

func TestDamageDoneWhileStoppedIsRefused(t *testing.T) {
	opts := Options{Dir: t.TempDir()}
	testkit.Check(t, open(t, opts).Close())
	spoilPlayers(t, filepath.Join(opts.Dir, databaseFile))
	refusedStart(t, opts, damageRemedy)
}

func TestAnEarlierCopyOverAnIdleDatabaseIsRefusedUntilItIsAskedFor(t *testing.T) {
	opts := Options{Dir: t.TempDir()}
	path := filepath.Join(opts.Dir, databaseFile)
	testkit.Check(t, open(t, opts).Close())
	earlier := testkit.Must(os.ReadFile(path))
	s := open(t, opts)
	addPlayers(t, s, "a")
	s.db.purge()
	testkit.Check(t, os.WriteFile(path, earlier, 0o600), s.Close())
	refusedStart(t, opts, "earlier copy", damageRemedy, "delete "+path+markerSuffix)
	testkit.Check(t, os.Remove(path+markerSuffix))
	testkit.Equal(t, testkit.Must(open(t, opts).Totals()).Players, 0)
}

func TestAStartAfterACleanStopChecksNothingHoweverMuchWasWritten(t *testing.T) {
	var log bytes.Buffer
	opts := Options{Dir: t.TempDir(), Log: slog.New(slog.NewTextHandler(&log, nil))}
	s := open(t, opts)
	testkit.Must(s.db.exec(`CREATE TABLE ballast AS SELECT zeroblob($1)`, (logPages+1)*4096))
	addPlayers(t, s, "a")
	testkit.Check(t, s.Close(), open(t, opts).Close())
	testkit.Want(t, "checks", strings.Count(log.String(), "checking"), 0)
}

func TestErasedWordsAreInNoFile(t *testing.T) {
	opts, random := Options{Dir: t.TempDir()}, rand.New(rand.NewPCG(1, 2))
	s, speakers := open(t, opts), strings.Split("abcdefgh", "")
	addPlayers(t, s, speakers...)
	// Lines come and go, so that SQLite moves the others from page to page.
	change(t, s, func(tx hall.Tx) (errs []error) {
		for i := range 3000 {
			who := speakers[random.IntN(len(speakers))]
			line := chat.Line{Channel: chat.Channel(fmt.Sprint(random.IntN(40))), Player: who, At: at(i)}
			line.Text = strings.Repeat("secret-of-"+who+" ", 1+random.IntN(12))
			errs = append(errs, tx.AddLine(line, 30, 200))
		}
		return errs
	})
	for _, who := range speakers {
		change(t, s, func(tx hall.Tx) []error { return []error{testkit.ErrorOf(tx.EraseLines(who))} })
		for _, file := range []string{databaseFile, databaseFile + logSuffix} {
			copies := strings.Count(testkit.ReadFile(t, filepath.Join(opts.Dir, file)), "secret-of-"+who)
			testkit.Want(t, who+"'s words in "+file, copies, 0)
		}
	}
}
