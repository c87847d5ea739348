package store

import (
	"errors"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/progress"
)

// storedRecord reads what it can: a damaged one must not keep its player's matches from ending.
type storedRecord progress.Record

func (r *storedRecord) Scan(column any) error {
	_ = asJSON[storedRecord]{r}.Scan(column)
	return nil
}

func (r reader) Progress(player string) (progress.Record, error) {
	record, err := one(r.in, itself[storedRecord], `SELECT record FROM progress WHERE player = $1`, player)
	if errors.Is(err, fault.ErrMissing) {
		err = nil
	}
	return progress.Record(record), err
}

func (t tx) PutProgress(player string, record progress.Record) error {
	return t.do(`INSERT INTO progress (player, record) VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET record = $2`,
		player, asJSON[progress.Record]{&record})
}

func (r reader) Points(player string, limit int) ([]progress.Point, error) {
	return all(r.in, func(p *progress.Point) []any {
		return []any{&p.Game, (*instant)(&p.At), (*flag)(&p.Bot), &p.Rating, &p.Decisions, &p.Cost}
	}, `
		SELECT m.game, s.ended, s.bot, s.rating, s.decisions, s.cost FROM (
			SELECT match_id, ended, bot, rating, decisions, cost FROM seats
			WHERE player = $1 AND ended IS NOT NULL ORDER BY ended DESC, match_id DESC LIMIT $2) s
		JOIN matches m ON m.id = s.match_id ORDER BY s.ended, s.match_id`, player, limit)
}

func (t tx) SetAccuracy(match string, seat, decisions int, cost float64) error {
	return t.do(`UPDATE seats SET decisions = $3, cost = $4 WHERE match_id = $1 AND seat = $2`, match, seat, decisions, cost)
}

// NextBacklog passes over a retired player's, which goes to their heir.
func (r reader) NextBacklog() (progress.Backlog, error) {
	return one(r.in, func(b *progress.Backlog) []any {
		return []any{&b.Player, (*instant)(&b.After.At), &b.After.Match, &b.WinStreak}
	}, `SELECT player, ended, match_id, win_streak FROM backlog JOIN players ON id = player WHERE retired = 0 LIMIT 1`)
}

func (t tx) PutBacklog(b progress.Backlog) error {
	return t.do(`
		INSERT INTO backlog (player, ended, match_id, win_streak) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player) DO UPDATE SET ended = $2, match_id = $3, win_streak = $4`, b.Player, millis(b.After.At), b.After.Match, b.WinStreak)
}

func (t tx) DeleteBacklog(player string) (bool, error) {
	deleted, err := t.in.exec(`DELETE FROM backlog WHERE player = $1`, player)
	return deleted > 0, err
}
