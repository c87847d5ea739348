package schematest

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"testing"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
	"arcade.example/arcade/internal/testkit/pgtest"
	"arcade.example/arcade/internal/text/names"
)

// newDatabase says where to keep an empty arcade.
type newDatabase func(*testing.T) db.Options

func newSQLite(t *testing.T) db.Options { return db.Options{Dir: t.TempDir()} }

func TestNoTableIsForgotten(t *testing.T) {
	var fromSQLite played
	t.Run("sqlite", func(t *testing.T) {
		fromSQLite = playScenario(t, newSQLite)
		fromSQLite.checkAll(t)
	})
	if t.Failed() {
		return
	}
	t.Run("postgres", func(t *testing.T) {
		server := pgtest.Start(t)
		newPostgres := func(t *testing.T) db.Options { return db.Options{URL: server.NewDatabase(t)} }
		p := playScenario(t, newPostgres)
		p.checkAll(t)
		t.Run("backup to sqlite", func(t *testing.T) { p.checkBackup(t, newSQLite) })
		t.Run("backup from sqlite", func(t *testing.T) {
			if fromSQLite.backup == nil {
				t.Skip("the scenario was not played on SQLite")
			}
			fromSQLite.checkBackup(t, newPostgres)
		})
	})
}

// played is what the scenario left. Each check starts from the backup.
type played struct {
	cast
	kind   newDatabase
	before contents
	backup []byte
}

func playScenario(t *testing.T, kind newDatabase) played {
	opts := kind(t)
	s := start(t, opts, 1, cast{})
	s.addPlayers()
	play(s)
	s.arcade.Stop()
	database := dbtest.Open(t, opts)
	addByHand(database, s.ids[subject])
	var backup bytes.Buffer
	testkit.Check(t, db.Backup(t.Context(), opts, &backup, "", nil))
	p := played{cast: s.cast, kind: kind, before: readContents(database), backup: backup.Bytes()}

	for table, rows := range p.before.rows {
		if len(rows) == 0 {
			t.Errorf("the scenario leaves the table %s empty: add a step that writes to it to play, in scenario_test.go", table)
		}
	}
	for _, c := range p.before.references {
		if len(p.before.rows[c.table]) > 0 && p.before.count(c, p.ids[subject]) == 0 {
			t.Errorf("the scenario never puts the subject in %s: add a step that does to play, in scenario_test.go (see eachWay)", c)
		}
	}
	if t.Failed() {
		t.FailNow()
	}
	return p
}

func (p played) checkAll(t *testing.T) {
	t.Run("backup", func(t *testing.T) { p.checkBackup(t, p.kind) })
	t.Run("link", p.checkLink)
	t.Run("delete", p.checkDelete)
	t.Run("export", p.checkExport)
}

func (p played) restore(t *testing.T, kind newDatabase) (db.Options, db.DB) {
	opts := kind(t)
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "backup"), string(p.backup))
	testkit.Check(t, testkit.ErrorOf(db.Restore(t.Context(), opts, path, false)))
	return opts, dbtest.Open(t, opts)
}

// resume starts a public arcade on a copy of what the scenario left.
func (p played) resume(t *testing.T) *scene {
	opts, database := p.restore(t, p.kind)
	testkit.Check(t, db.SetPrivate(database, false), database.Close())
	return start(t, opts, 2, p.cast)
}

func (p played) checkBackup(t *testing.T, kind newDatabase) {
	_, database := p.restore(t, kind)
	after := readContents(database)
	for table, rows := range p.before.rows {
		testkit.Want(t, "the table "+table+" after a backup and a restore", after.rows[table], rows)
	}
}

func (p played) checkLink(t *testing.T) {
	s := p.resume(t)
	var link struct{ Code string }
	s.client(heir).JSON("link --json", &link)
	s.run(subject, "link --yes "+link.Code)
	after := s.awaitCleared()
	from, into := p.ids[subject], p.ids[heir]
	for _, c := range p.before.playerColumns(from) {
		if neverChanged()[c.table] != "" {
			continue
		}
		if after.count(c, from) > 0 {
			t.Errorf("%s still has the id of a player who was linked: have its feature's Clear hook give the rows to the heir", c)
		}
		got, want := after.count(c, into), p.before.count(c, from)+p.before.count(c, into)
		if got != want && notInherited()[c.table] == "" {
			t.Errorf("after a link the heir has %d rows in %s, not the %d of both players: have its feature's Clear hook move them", got, c, want)
		}
	}
}

func (p played) checkDelete(t *testing.T) {
	s := p.resume(t)
	s.run(subject, "delete-me --yes")
	after := s.awaitCleared()
	traces := map[string]string{"id": p.ids[subject], "name": subject, "name's key": names.Key(subject), "words": wordsOf(subject)}
	for what, trace := range traces {
		found := 0
		for _, c := range after.columns {
			found += p.before.count(c, trace)
			if after.count(c, trace) > 0 && neverChanged()[c.table] == "" {
				t.Errorf("%s still has the %s of a deleted player: have its feature's Clear hook delete that", c, what)
			}
		}
		if found == 0 {
			t.Errorf("the scenario never stores the subject's %s", what)
		}
	}
}

func (p played) checkExport(t *testing.T) {
	for _, c := range p.before.playerColumns(p.ids[subject]) {
		if exports()[c.table] == (export{}) {
			t.Errorf("%s refers to a player: add %s to exports, in scenario_test.go, with its field or why it needs none", c, c.table)
		}
	}
	s := p.resume(t)
	// A field is empty if it is the same for a key that has stored nothing.
	var got, empty map[string]json.RawMessage
	s.client(subject).JSON("export", &got)
	s.arcade.Player("newcomer").JSON("export", &empty)
	for table, e := range exports() {
		if p.before.rows[table] == nil {
			t.Errorf("exports has %s, which is no table", table)
		}
		if e.field != "" && (got[e.field] == nil || bytes.Equal(got[e.field], empty[e.field])) {
			t.Errorf("the export has nothing from %s in %q: have its feature's Export hook return the rows", table, e.field)
		}
	}
}
