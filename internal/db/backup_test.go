package db

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/inbox"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/text/names"
)

// firstRelease is a backup of what fill stores, at schema 1. It never changes:
// every later release must open it.
const firstRelease = "testdata/schema-1.tar.gz"

func save(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "backup")
	testkit.Check(t, os.WriteFile(path, content, 0o600))
	return path
}

func backUp(t *testing.T, opts Options) string {
	t.Helper()
	var archive bytes.Buffer
	testkit.Check(t, Backup(t.Context(), opts, &archive, "", map[string][]byte{"key": []byte("secret")}))
	return save(t, archive.Bytes())
}

func restore(t *testing.T, opts Options, path string, overwrite bool) error {
	return testkit.ErrorOf(Restore(t.Context(), opts, path, overwrite))
}

func restored(t *testing.T, path string) *Store {
	t.Helper()
	opts := Options{Dir: filepath.Join(t.TempDir(), "new")}
	testkit.Check(t, restore(t, opts, path, false))
	return open(t, opts)
}

// dump reads every cell. It takes the tables and columns from a new SQLite
// database, so that one which a backup forgets cannot go unnoticed.
func dump(t *testing.T, s *Store) map[string][]string {
	schema := open(t, Options{Dir: t.TempDir()}).db
	dumped := map[string][]string{}
	for _, table := range testkit.Must(all(schema, itself[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('goose_db_version', 'sqlite_sequence')`)) {
		columns := testkit.Must(all(schema, itself[string], `SELECT name FROM pragma_table_info($1)`, table))
		cells, fields := make([]any, len(columns)), make([]any, len(columns))
		for i := range cells {
			fields[i] = &cells[i]
		}
		testkit.Check(t, s.db.query(func(r row) error {
			err := r.Scan(fields...)
			dumped[table] = append(dumped[table], fmt.Sprintf("%#v", cells))
			return err
		}, `SELECT `+strings.Join(columns, ", ")+` FROM `+table))
		if slices.Sort(dumped[table]); len(dumped[table]) == 0 {
			t.Fatalf("table %s is empty", table)
		}
	}
	return dumped
}

// fillNewer adds to what fill stores a row in each table that the first release lacks.
func fillNewer(t *testing.T, s *Store) {
	testkit.Check(t, s.SetPrivate(true))
	change(t, s, func(tx hall.Tx) []error {
		return []error{
			tx.AddRival(social.Rival{Player: "a", Rival: "b", HeadToHead: social.HeadToHead{Played: 3, Wins: 2, Losses: 1}, Last: at(3)}),
			tx.PutKey(account.Key{Fingerprint: "SHA256:invited", Player: "a", Added: at(2)}),
			tx.PutInvite(moderation.Invite{ID: "ABCDEF", CodeHash: "hash", Created: at(1), Expires: at(9), Used: at(2), Fingerprint: "SHA256:invited"}),
			tx.PutMOTD("Späm"),
			tx.AddSeason(ranking.Season{Number: 1, Name: "Autumn", Started: at(1)}),
			tx.PutBlock(social.Block{Player: "a", Blocked: "c"}),
			tx.AddLetter(inbox.Letter{Player: "a", Kind: inbox.Declined, Match: "gone", Code: "CODE", Game: "pig", Sender: "b", At: at(4)}, 9),
			tx.AddLine(chat.Line{Channel: chat.Lobby, Player: "a", Text: "späm\\N", At: at(5)}, 9, 9),
			tx.PutDay(daily.Day{Date: "2030-01-02", Number: 1, Game: "yacht", Seed: dice.Seed{1}, Par: 190, Ends: at(8)}),
			tx.PutTry(daily.Try{Date: "2030-01-02", Player: "a", Match: "gone", Started: at(6), Ended: at(7), Score: 201, Whole: true}),
			tx.PutProgress("a", progress.Record{Badges: map[string]progress.Award{"beat-par": {At: at(7), Match: "gone"}}}),
			tx.PutBacklog(progress.Backlog{Player: "b", After: match.Ending{At: at(2), Match: "gone"}, WinStreak: 2}),
			tx.PutTournament(tournament.Tournament{
				Code: "CUP", Game: engine.ID{Name: "pig", Rules: 1}, Format: tournament.League, Games: 2, Clock: time.Minute,
				Private: true, Creator: "a", Status: tournament.Running, Created: at(1), Ends: at(9),
			}),
			tx.PutEntrant(tournament.Entrant{
				Tournament: "CUP", Player: "b", Bot: true, State: tournament.Resting, Since: at(2), Match: "gone", Table: "CODE",
				Results: tournament.Results{Played: 1, Wins: 1, Points: 2, Met: map[int]int{1: 1}, Resigned: 1, ByHand: true},
			}),
			tx.PutEntrant(tournament.Entrant{Tournament: "CUP", Number: 1, State: tournament.Paused}),
		}
	})
	testkit.Must(s.db.exec(`INSERT INTO key_tries (day, fingerprint) VALUES ('2030-01-02', 'SHA256:left')`))
}

func testRoundTrip(t *testing.T, postgres Options) {
	sqlite := Options{Dir: t.TempDir()}
	original := open(t, sqlite)
	fill(t, original)
	fillNewer(t, original)
	want := dump(t, original)
	testkit.Check(t, restore(t, postgres, backUp(t, sqlite), false))
	moved := open(t, postgres)
	testkit.Equal(t, dump(t, moved), want)
	testkit.Equal(t, dump(t, restored(t, backUp(t, postgres))), want)
	change(t, moved, func(tx hall.Tx) []error { return []error{tx.AddAudit(moderation.AuditEntry{})} })
	testkit.Equal(t, testkit.Must(moved.Audit(0, 1))[0].ID, 2)
}

func testBackupDuringPlay(t *testing.T, opts Options) {
	s := open(t, opts)
	stop, stopped := make(chan struct{}), make(chan error, 1)
	commit := func(id string) error {
		return s.Update(func(tx hall.Tx) error {
			if err := tx.PutPlayer(player(id)); err != nil {
				return err
			}
			return tx.AddMatch(newMatch(id, "pig", match.Solo, id, ""))
		})
	}
	testkit.Check(t, commit("first"))
	go func() {
		defer close(stopped)
		for i := range 5000 {
			select {
			case <-stop:
				return
			default:
			}
			if err := commit(fmt.Sprint(i)); err != nil {
				stopped <- err
				return
			}
		}
	}()
	path := backUp(t, opts)
	close(stop)
	testkit.Check(t, <-stopped)
	testkit.Equal(t, testkit.Must(CheckBackup(t.Context(), opts, path)), map[string][]byte{"key": []byte("secret")})
	if totals := testkit.Must(restored(t, path).Totals()); totals.Players == 0 || totals.Players != totals.Matches {
		t.Fatalf("the backup is not of one moment: %+v", totals)
	}
}

func testRestoreOverData(t *testing.T, opts Options) {
	s := open(t, opts)
	testkit.ErrorContains(t, restore(t, opts, firstRelease, true), "server is running")
	testkit.Check(t, s.Close())
	// A server that was started but never played on has nothing to lose.
	testkit.Check(t, restore(t, opts, firstRelease, false))
	s = open(t, opts)
	addPlayers(t, s, "later")
	testkit.Check(t, s.Close())
	testkit.ErrorIs(t, restore(t, opts, firstRelease, false), ErrHasData)
	testkit.ErrorContains(t, restore(t, opts, save(t, []byte("junk")), true), "not a usable")
	s = open(t, opts)
	testkit.Check(t, testkit.ErrorOf(s.Player("later")), s.Close(), restore(t, opts, firstRelease, true))
	testkit.Equal(t, testkit.Must(open(t, opts).Totals()), moderation.Totals{Players: 3, Matches: 2})
}

func TestSQLiteBackupDuringPlay(t *testing.T) {
	opts := Options{Dir: t.TempDir()}
	testBackupDuringPlay(t, opts)
	testkit.Equal(t, testkit.Must(filepath.Glob(filepath.Join(opts.Dir, ".arcade-*"))), nil)
}

func TestSQLiteRestoreOverData(t *testing.T) { testRestoreOverData(t, Options{Dir: t.TempDir()}) }

func TestRestoreMendsADamagedDatabase(t *testing.T) {
	opts := Options{Dir: t.TempDir()}
	for _, name := range []string{databaseFile, databaseFile + "-wal"} {
		testkit.Check(t, os.WriteFile(filepath.Join(opts.Dir, name), bytes.Repeat([]byte("junk"), 2000), 0o600))
	}
	testkit.ErrorIs(t, restore(t, opts, firstRelease, false), ErrHasData)
	testkit.Check(t, restore(t, opts, firstRelease, true))
	testkit.Equal(t, testkit.Must(open(t, opts).Totals()).Players, 3)
}

func TestTheFirstReleaseStillOpens(t *testing.T) {
	s := restored(t, firstRelease)
	wantStored(t, s, finished(newMatch("solo", "pig", match.Solo, "b", ""), at(5)))
	table := moved(newMatch("table", "altars", match.Public, "a", "b", ""))
	testkit.Check(t, s.SaveMatch(table, moved(table)))
	wantStored(t, s, moved(table))
	testkit.Equal(t, testkit.Must(s.PlayerByKey("key-a")), testkit.Must(s.PlayerByName(names.Key(player("a").Name))))
	testkit.Equal(t, testkit.Must(s.Standing("pig", "a")).Rank, 3)
}

func TestNothingToBackUp(t *testing.T) {
	testkit.ErrorContains(t, Backup(t.Context(), Options{Dir: t.TempDir()}, io.Discard, "", nil), "no arcade")
}

func archiveOf(t *testing.T, name string, content []byte) []byte {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	w := tar.NewWriter(zipped)
	testkit.Check(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}), testkit.ErrorOf(w.Write(content)), w.Close(), zipped.Close())
	return archive.Bytes()
}

func TestBadBackupsAreRefused(t *testing.T) {
	good := testkit.Must(os.ReadFile(firstRelease))
	flipped := func(at int) []byte {
		bad := slices.Clone(good)
		bad[at] ^= 1
		return bad
	}
	future := Options{Dir: t.TempDir()}
	refusesNewerRelease(t, future)
	for _, bad := range []struct {
		content []byte
		cause   string
	}{
		{nil, "not a usable"},
		{good[:len(good)/2], "unexpected EOF"},
		{good[:len(good)-1], "unexpected EOF"},
		{flipped(len(good) / 2), "not a usable"},
		{flipped(len(good) - 6), "checksum"},
		{archiveOf(t, "files/key", nil), "no database"},
		{archiveOf(t, "files/../key", nil), "outside"},
		{archiveOf(t, "files/key", make([]byte, maxFileSize+1)), "larger"},
		{archiveOf(t, "photo.jpg", nil), "unknown file"},
		{archiveOf(t, databaseFile, nil), "no such table"},
		{archiveOf(t, databaseFile, bytes.Repeat([]byte("junk"), 2000)), "not a database"},
		{testkit.Must(os.ReadFile(backUp(t, future))), "newer release"},
	} {
		testkit.ErrorContains(t, testkit.ErrorOf(CheckBackup(t.Context(), Options{}, save(t, bad.content))), bad.cause)
	}
}
