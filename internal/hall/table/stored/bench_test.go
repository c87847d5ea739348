package stored

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
	"arcade.example/arcade/internal/testkit/pgtest"
)

// seeded returns a store in which each player has ten whole matches, played in no order.
func seeded(b *testing.B, players int) store {
	opts := db.Options{Dir: b.TempDir()}
	testkit.Check(b, dbtest.Open(b, opts).Close())
	sample := finished(newMatch("sample", "pig", match.Solo, "", ""), dbtest.At(0))
	script := strings.NewReplacer("PLAYERS", fmt.Sprint(players), "LOG", encodeLog(sample.Play.Events(0)), "SEED", sample.Seed.String()).Replace(`
		PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -262144;
		WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < PLAYERS)
		INSERT INTO players (id, name, name_key, folded, created, prefs, hidden, key_version)
		SELECT 'p' || i, 'player-' || i, 'player' || i, 'player-' || i, i, '{}', 0, 99 FROM n;
		WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < 10 * PLAYERS)
		INSERT INTO matches (id, game, rules, kind, status, clock, created, ended,
			scores, winners, previous, rematch, seed, version, deadline, pending, log)
		SELECT printf('%010x', i * 679891637639 % 1099511627776), 'pig', 1, 'solo', 'over', 0, i + 1, i + 1,
			'[100,50]', '[0]', '', '', 'SEED', 50, 0, '0 0', 'LOG' FROM n;
		INSERT INTO seats (match_id, seat, player, guest, level, name, bot, by_hand, coached, invited, ended)
		SELECT id, seat, iif(seat, NULL, 'p' || (created * 7919 % PLAYERS)), '', iif(seat, 'classic', ''),
			iif(seat, 'Computer', ''), 0, 0, 0, 0, ended FROM matches, (SELECT 0 AS seat UNION ALL SELECT 1) ORDER BY id, seat`)
	file := testkit.Must(sql.Open("sqlite", filepath.Join(opts.Dir, "arcade.db")))
	testkit.Check(b, testkit.ErrorOf(file.Exec(script)), file.Close())
	return storeOf(dbtest.Open(b, opts))
}

// mover saves the moves of one match after another.
type mover struct {
	store   store
	matches *atomic.Int64
	match   *match.Match
}

func (m *mover) move() error {
	if m.match == nil || m.match.Status == match.Over {
		m.match = newMatch(fmt.Sprint("live", m.matches.Add(1)), "pig", match.Solo, "p0", "")
		if err := m.store.Update(func(tx *db.Tx) error { return Add(tx, m.match) }); err != nil {
			return err
		}
	}
	before := m.match
	m.match = moved(before)
	return Commit(m.store, before, m.match)
}

// BenchmarkScale shows what a tenfold larger arcade costs a player. It needs a gigabyte of disk.
func BenchmarkScale(b *testing.B) {
	for _, players := range []int{10_000, 100_000} {
		b.Run(fmt.Sprintf("players=%d,matches=%d", players, 10*players), func(b *testing.B) {
			s, random := seeded(b, players), rand.New(rand.NewPCG(1, 2))
			someone := func() string { return fmt.Sprint("p", 1+random.IntN(players-1)) }
			testkit.Equal(b, len(testkit.Must(s.matches.History(s, someone(), 20))), 10)
			measure := func(name string, call func() error) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						testkit.Check(b, call())
					}
				})
			}
			measure("history", func() error { return testkit.ErrorOf(s.matches.History(s, someone(), 10)) })
			measure("unfinished", func() error { return testkit.ErrorOf(s.matches.Unfinished(s, someone())) })
			measure("move", (&mover{store: s, matches: new(atomic.Int64)}).move)
		})
	}
}

// BenchmarkMoves has 200 players move flat out. Its PostgreSQL does not flush
// to disk, so that figure is a ceiling.
func BenchmarkMoves(b *testing.B) {
	run := func(b *testing.B, opts db.Options) {
		s := storeOf(dbtest.Open(b, opts))
		dbtest.AddPlayers(b, s, "p0")
		var matches atomic.Int64
		b.SetParallelism(200 / runtime.GOMAXPROCS(0))
		b.ResetTimer()
		b.RunParallel(func(more *testing.PB) {
			for m := (mover{store: s, matches: &matches}); more.Next(); {
				if err := m.move(); err != nil {
					b.Error(err)
				}
			}
		})
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
	}
	b.Run("sqlite", func(b *testing.B) { run(b, db.Options{Dir: b.TempDir()}) })
	b.Run("postgres", func(b *testing.B) { run(b, db.Options{URL: pgtest.Start(b).URL}) })
}
