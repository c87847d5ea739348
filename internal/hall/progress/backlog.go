package progress

import (
	"context"
	"errors"
	"time"

	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/hall/table/stored"
)

const backlogBatch = 20

// backlog is how far a player's matches from before badges have been read. They are read the latest first.
type backlog struct {
	Player string
	After  match.Ending
	// WinStreak is the wins in a row among the last that were read.
	WinStreak int
}

// Catchup gives players what their matches from before badges earned. It may read
// a match twice, after a restart or on two nodes: a badge is earned once, and a best only rises.
type Catchup struct {
	*table.Service
}

// Run is the pubsub.Task that works off every backlog.
func (c Catchup) Run(ctx context.Context) (again time.Time, err error) {
	for {
		// A retired player's backlog is passed over, since it goes to their heir.
		b, err := db.One(c.DB, func(b *backlog) []any { return []any{&b.Player, (*db.Time)(&b.After.At), &b.After.Match, &b.WinStreak} },
			`SELECT player, ended, match_id, win_streak FROM backlog JOIN players ON id = player WHERE retired = 0 LIMIT 1`)
		if errors.Is(err, fault.ErrMissing) {
			return again, nil
		} else if err != nil {
			return again, err
		}
		if err := c.readBatch(b); err != nil {
			return again, err
		}
		if err := c.Background(ctx).Meter.AwaitTurn(); err != nil {
			return again, err
		}
	}
}

// judged is a seat's accuracy in a match.
type judged struct {
	match string
	seat  int
	review.Side
}

func (c Catchup) readBatch(b backlog) error {
	page, err := stored.Finished(c.DB, b.Player, b.After, backlogBatch)
	if err != nil {
		return err
	}
	// Starting from the stored record lets a win of each game add up across batches.
	gained, err := RecordOf(c.DB, b.Player)
	if err != nil {
		return err
	}
	var sides []judged
	for _, ending := range page {
		b.After = ending
		m, err := c.Stored.Match(c.DB, b.After.Match)
		if table.IsGone(err) {
			continue
		} else if err != nil {
			return err
		}
		if seat := m.SeatOf(match.Owner{Player: b.Player}); seat >= 0 {
			analysis := table.ResultOf(m).Analysis
			prepare(m, analysis).addTo(&gained, seat, &b.WinStreak, c.Games)
			if analysis.Sides != nil {
				sides = append(sides, judged{m.ID, seat, analysis.Sides[seat]})
			}
		}
	}
	return c.DB.Update(func(tx *db.Tx) error { return saveBatch(tx, b, gained, sides, len(page) == backlogBatch) })
}

func saveBatch(tx *db.Tx, b backlog, gained Record, sides []judged, more bool) error {
	// A retired player's backlog is left for Clear.
	if player, err := account.ByID(tx, b.Player); errors.Is(err, fault.ErrMissing) || player.Retired {
		return nil
	} else if err != nil {
		return err
	}
	// The backlog is gone if another node has finished.
	if pending, err := deleteBacklog(tx, b.Player); !pending {
		return err
	}
	for _, side := range sides {
		if err := stored.SetAccuracy(tx, side.match, side.seat, side.Decisions, side.Cost); err != nil {
			return err
		}
	}
	if err := addRecord(tx, b.Player, gained); err != nil || !more {
		return err
	}
	return putBacklog(tx, b)
}

// putBacklog adds or replaces one.
func putBacklog(tx *db.Tx, b backlog) error {
	return tx.Exec(`
		INSERT INTO backlog (player, ended, match_id, win_streak) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player) DO UPDATE SET ended = $2, match_id = $3, win_streak = $4`,
		b.Player, db.Millis(b.After.At), b.After.Match, b.WinStreak)
}

// deleteBacklog says whether there was one.
func deleteBacklog(tx *db.Tx, player string) (bool, error) {
	deleted, err := tx.Change(`DELETE FROM backlog WHERE player = $1`, player)
	return deleted > 0, err
}
