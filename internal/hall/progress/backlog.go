package progress

import (
	"context"
	"errors"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/pubsub"
)

// BacklogTopic says that a Backlog may have been added.
const BacklogTopic pubsub.Topic = "backlog"

const (
	backlogBatch = 20
	// backlogPause leaves the processor and the store's writer to the players.
	backlogPause = 20 * time.Millisecond
)

// Catchup gives players what their matches from before badges earned. It may read
// a match twice, after a restart or on two nodes: a badge is earned once, and a best only rises.
type Catchup struct {
	Games  *engine.Catalog
	Store  Reader
	Update func(change func(Tx) error) error
}

// Run is the pubsub.Task that works off every Backlog.
func (c Catchup) Run(ctx context.Context) (again time.Time, err error) {
	for ; err == nil && ctx.Err() == nil; time.Sleep(backlogPause) {
		var backlog Backlog
		if backlog, err = c.Store.NextBacklog(); errors.Is(err, fault.ErrMissing) {
			return again, nil
		} else if err == nil {
			err = c.readBatch(backlog)
		}
	}
	return again, err
}

// judged is a seat's accuracy in a match.
type judged struct {
	match string
	seat  int
	review.Side
}

func (c Catchup) readBatch(backlog Backlog) error {
	page, err := c.Store.Finished(backlog.Player, backlog.After, backlogBatch)
	if err != nil {
		return err
	}
	// Starting from the stored record lets a win of each game add up across batches.
	gained, err := c.Store.Progress(backlog.Player)
	if err != nil {
		return err
	}
	var sides []judged
	for _, backlog.After = range page {
		m, err := c.Store.Match(backlog.After.Match)
		if errors.Is(err, fault.ErrMissing) || errors.Is(err, fault.ErrUnreadable) {
			continue
		} else if err != nil {
			return err
		}
		if seat := m.SeatOf(match.Owner{Player: backlog.Player}); seat >= 0 {
			analysis := ranking.Prepare(m).Analysis
			Prepare(m, analysis).addTo(&gained, seat, &backlog.WinStreak, c.Games)
			if analysis.Sides != nil {
				sides = append(sides, judged{m.ID, seat, analysis.Sides[seat]})
			}
		}
	}
	return c.Update(func(tx Tx) error { return saveBatch(tx, backlog, gained, sides, len(page) == backlogBatch) })
}

func saveBatch(tx Tx, backlog Backlog, gained Record, sides []judged, more bool) error {
	// A retired player's is left for PassOn.
	if player, err := tx.Player(backlog.Player); errors.Is(err, fault.ErrMissing) || player.Retired {
		return nil
	} else if err != nil {
		return err
	}
	// It is gone if another node has finished.
	if pending, err := tx.DeleteBacklog(backlog.Player); !pending {
		return err
	}
	for _, side := range sides {
		if err := tx.SetAccuracy(side.match, side.seat, side.Decisions, side.Cost); err != nil {
			return err
		}
	}
	if err := Add(tx, backlog.Player, gained); err != nil || !more {
		return err
	}
	return tx.PutBacklog(backlog)
}

// Merge adds one player's record to another's.
func Merge(tx Tx, from, into string) error {
	record, err := tx.Progress(from)
	if err != nil {
		return err
	}
	return Add(tx, into, record)
}

// PassOn follows the last of a retired player's matches to their heir, who has them read afresh if some never were.
func PassOn(tx Tx, from, heir string) error {
	pending, err := tx.DeleteBacklog(from)
	if !pending || heir == "" {
		return err
	}
	return tx.PutBacklog(Backlog{Player: heir})
}
