package db

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/arcade/internal/testkit"
)

// playersWithoutLog counts the players that a crash would leave, were the log gone.
func playersWithoutLog(t *testing.T, dir string) int {
	t.Helper()
	alone := Options{Dir: t.TempDir()}
	testkit.Check(t, os.WriteFile(filepath.Join(alone.Dir, databaseFile), testkit.Must(os.ReadFile(filepath.Join(dir, databaseFile))), 0o600))
	return testkit.Must(open(t, alone).Totals()).Players
}

func TestAQuietArcadeEmptiesItsLogAndStopsWatching(t *testing.T) {
	needsUnixFiles(t)
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s := open(t, Options{Dir: dir})
		addPlayers(t, s, "a")
		testkit.Want(t, "players in the database at once", playersWithoutLog(t, dir), 0)
		time.Sleep((quietLooks + 1) * watchEvery)
		testkit.Want(t, "players in the database once quiet", playersWithoutLog(t, dir), 1)

		testkit.Check(t, os.Remove(filepath.Join(dir, databaseFile+logSuffix)))
		time.Sleep(time.Hour)
		testkit.Check(t, s.db.(*sqliteDB).files.lost())
		testkit.ErrorIs(t, s.Ping(t.Context()), errFileGone)
	})
}

func TestALogRemovedBetweenCommitsLosesNoMove(t *testing.T) {
	needsUnixFiles(t)
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		dir := t.TempDir()
		s := open(t, Options{Dir: dir, Log: slog.New(slog.NewTextHandler(&log, nil))})
		time.Sleep(time.Hour)
		addPlayers(t, s, "a")
		testkit.Check(t, os.Remove(filepath.Join(dir, databaseFile+logSuffix)))
		time.Sleep(watchEvery)
		synctest.Wait()
		testkit.Want(t, "reports of the loss", strings.Count(log.String(), "the database is lost"), 1)
		testkit.Want(t, "players in the database", playersWithoutLog(t, dir), 1)
	})
}

func TestARemovedLogIsSavedOnceItsReaderHasFinished(t *testing.T) {
	needsUnixFiles(t)
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		path := filepath.Join(dir, databaseFile)
		s := open(t, Options{Dir: dir})
		testkit.Must(s.db.exec(`PRAGMA busy_timeout = 1`))
		backup := testkit.Must(connectSQLite(path))
		defer func() { testkit.Check(t, backup.Close()) }()
		testkit.Must(backup.Exec(`BEGIN; SELECT count(*) FROM players`))
		addPlayers(t, s, "a")
		testkit.Check(t, os.Remove(path+logSuffix))
		time.Sleep(watchEvery)
		synctest.Wait()
		testkit.Want(t, "players in the database during the read", playersWithoutLog(t, dir), 0)

		testkit.Must(backup.Exec(`ROLLBACK`))
		time.Sleep(watchEvery)
		synctest.Wait()
		testkit.Want(t, "players in the database after it", playersWithoutLog(t, dir), 1)
	})
}
