package db

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

// seeded returns a store in which each player has ten whole matches, played in
// no order, and a place on a board whose scores range as widely as ratings do.
func seeded(b *testing.B, players int) *Store {
	opts := Options{Dir: b.TempDir()}
	testkit.Check(b, open(b, opts).Close())
	sample := finished(newMatch("sample", "pig", match.Solo, "", ""), at(0))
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
			iif(seat, 'Computer', ''), 0, 0, 0, 0, ended FROM matches, (SELECT 0 AS seat UNION ALL SELECT 1) ORDER BY id, seat;
		INSERT INTO standings (player, board, score, played, wins) SELECT id, 'board', 1000 + created * 7919 % 1000, 10, 5 FROM players;
		INSERT INTO score_counts (board, score, players) SELECT board, score, COUNT(*) FROM standings GROUP BY board, score`)
	testkit.Check(b, withSQLite(filepath.Join(opts.Dir, databaseFile), func(db *sql.DB) error { return testkit.ErrorOf(db.Exec(script)) }))
	return open(b, opts)
}

// mover saves the moves of one match after another.
type mover struct {
	store   *Store
	matches *atomic.Int64
	match   *match.Match
}

func (m *mover) move() error {
	if m.match == nil || m.match.Status == match.Over {
		m.match = newMatch(fmt.Sprint("live", m.matches.Add(1)), "pig", match.Solo, "p0", "")
		if err := m.store.Update(func(tx hall.Tx) error { return tx.AddMatch(m.match) }); err != nil {
			return err
		}
	}
	before := m.match
	m.match = moved(before)
	return m.store.SaveMatch(before, m.match)
}

// BenchmarkScale shows what a tenfold larger arcade costs a player. It needs a gigabyte of disk.
func BenchmarkScale(b *testing.B) {
	for _, players := range []int{10_000, 100_000} {
		b.Run(fmt.Sprintf("players=%d,matches=%d", players, 10*players), func(b *testing.B) {
			s, random := seeded(b, players), rand.New(rand.NewPCG(1, 2))
			someone := func() string { return fmt.Sprint("p", 1+random.IntN(players-1)) }
			testkit.Equal(b, len(testkit.Must(s.History(someone(), 20))), 10)
			measure := func(name string, call func() error) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						testkit.Check(b, call())
					}
				})
			}
			measure("top", func() error { return testkit.ErrorOf(s.Top("board", 10)) })
			measure("rank", func() error { return testkit.ErrorOf(s.Standing("board", someone())) })
			measure("history", func() error { return testkit.ErrorOf(s.History(someone(), 10)) })
			measure("unfinished", func() error { return testkit.ErrorOf(s.Unfinished(someone())) })
			measure("move", (&mover{store: s, matches: new(atomic.Int64)}).move)
		})
	}
}

// BenchmarkMoves has 200 players move flat out. Its PostgreSQL does not flush
// to disk, so that figure is a ceiling.
func BenchmarkMoves(b *testing.B) {
	run := func(b *testing.B, opts Options) {
		s := open(b, opts)
		addPlayers(b, s, "p0")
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
	b.Run("sqlite", func(b *testing.B) { run(b, Options{Dir: b.TempDir()}) })
	b.Run("postgres", func(b *testing.B) { run(b, Options{URL: pgtest.Start(b).URL}) })
}
