// Package prune deletes old matches that only programs played. Tallies, ratings
// and boards keep their results.
package prune

import (
	"context"
	"slices"
	"time"

	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/pubsub"
)

// Topic wakes the Schedule.
const Topic pubsub.Topic = "prune"

const (
	// batchRows is how many matches one transaction looks at.
	batchRows = 50
	// batchPause leaves the store's writer to the players.
	batchPause = 20 * time.Millisecond
	// every is the time between two runs of a Schedule.
	every = time.Hour
	// maxStep is the most that the time moves between two calls, unless the system's clock was set.
	maxStep = time.Minute
)

// Reader is what pruning reads from the store.
type Reader interface {
	Endings(after match.Ending, before time.Time, limit int) ([]match.Ending, error)
	HeadersBetween(first, last match.Ending) ([]match.Header, error)
}

// Tx is one transaction.
type Tx interface {
	// DeleteFinished deletes a match that is over, and its players' letters about it.
	DeleteFinished(id string) (deleted bool, err error)
}

// Pruner deletes matches.
type Pruner struct {
	Store  Reader
	Update func(change func(Tx) error) error
	// AwaitTurn is called between batches, and ends the run if it fails.
	AwaitTurn func() error
	// Report words the store's failures.
	Report func(error) error
}

// Run deletes the bots' matches that ended before a time, and counts them.
func (p Pruner) Run(before time.Time) (pruned int, err error) {
	return p.runFrom(&match.Ending{}, before)
}

// runFrom moves after on as it goes.
func (p Pruner) runFrom(after *match.Ending, before time.Time) (pruned int, err error) {
	for {
		endings, err := p.Store.Endings(*after, before, batchRows)
		if len(endings) == 0 {
			return pruned, p.Report(err)
		}
		last := endings[len(endings)-1]
		deleted, err := p.batch(endings[0], last)
		if err != nil {
			return pruned, p.Report(err)
		}
		*after, pruned = last, pruned+deleted
		if err := p.AwaitTurn(); err != nil {
			return pruned, err
		}
	}
}

func (p Pruner) batch(first, last match.Ending) (count int, err error) {
	headers, err := p.Store.HeadersBetween(first, last)
	if headers = slices.DeleteFunc(headers, isKept); err != nil || len(headers) == 0 {
		return 0, err
	}
	err = p.Update(func(tx Tx) error {
		for _, h := range headers {
			if deleted, err := tx.DeleteFinished(h.ID); err != nil {
				return err
			} else if deleted {
				count++
			}
		}
		return nil
	})
	return count, err
}

// isKept spares a daily, which its day's board refers to, and any match that a person had a hand in.
func isKept(h match.Header) bool {
	return h.Daily != "" || slices.ContainsFunc(h.Seats, func(s match.Seat) bool { return s.Person() && (!s.Bot || s.ByHand) })
}

// Schedule prunes in the background.
type Schedule struct {
	Store  Reader
	Update func(change func(Tx) error) error
	Keep   time.Duration
	Now    func() time.Time
	// Pruned hears of each run that deleted something.
	Pruned func(matches int)

	// after is how far earlier runs came, so that the matches which stay are read once.
	after match.Ending
	// seen is the time of the last call, which comes every second, and next that of the next run.
	seen, next time.Time
}

// Run is the pubsub.Task.
func (s *Schedule) Run(ctx context.Context) (time.Time, error) {
	now := s.Now()
	// What is deleted cannot come back, so after a start or a jump, wait to see whether the time is right.
	if s.seen.IsZero() {
		s.next = now.Add(min(s.Keep, every))
	} else if now.Sub(s.seen).Abs() > maxStep {
		s.next = now.Add(every)
	}
	s.seen = now
	if now.Before(s.next) {
		return s.next, nil
	}
	pause := func() error {
		time.Sleep(batchPause)
		return ctx.Err()
	}
	pruner := Pruner{Store: s.Store, Update: s.Update, AwaitTurn: pause, Report: func(err error) error { return err }}
	pruned, err := pruner.runFrom(&s.after, now.Add(-s.Keep))
	s.seen = s.Now()
	if pruned > 0 {
		s.Pruned(pruned)
	}
	if err == nil {
		s.next = now.Add(min(s.Keep, every))
	}
	return s.next, err
}
