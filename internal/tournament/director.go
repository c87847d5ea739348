package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"
)

const (
	// gather is the least time between two rounds. Those who become free in it are paired together.
	gather = 10 * time.Millisecond
	// No visit pays for a round, so the next waits restFactor times as long as its reading took, up to retry.
	restFactor = 5
	// retry is how soon a step that failed, or was refused, is planned again.
	retry = time.Second
	// forfeitBatch is how many pairs' forfeits one transaction stores.
	forfeitBatch = 25
	// recheck is how soon a tournament is looked at again if someone in it is offline, for no notice says that they are back.
	recheck = 10 * time.Second
)

// Director takes every tournament's next steps. Each node runs one.
type Director struct {
	*Service
	known map[string]*watch
	timer clockwork.Timer
	// reading is how long this round has spent on lists and entrants.
	reading time.Duration
}

// watch is what a director remembers of a tournament. A restart forgets it, and so gives the absent more time.
type watch struct {
	version int64
	due     time.Time
	// absent is since when each entrant has been, by number.
	absent map[int]time.Time
}

// NewDirector returns one that has seen nothing yet.
func NewDirector(s *Service) *Director { return &Director{Service: s, known: map[string]*watch{}} }

// Run is the pubsub.Task. It sets its own timer, for it may have days to wait.
func (d *Director) Run(ctx context.Context) (again time.Time, err error) {
	d.Close()
	began := time.Now()
	open, err := d.config.Store.OpenTournaments()
	if d.reading = time.Since(began); err != nil {
		return again, err
	}
	known, due := map[string]*watch{}, time.Time{}
	for _, t := range open {
		w := cmp.Or(d.known[t.Code], &watch{version: -1, absent: map[int]time.Time{}})
		if known[t.Code] = w; ctx.Err() == nil && (w.version != t.Version || !d.now().Before(w.due)) {
			w.version, w.due = t.Version, t.Ends
			if failed := d.step(t, w); failed != nil {
				w.version, w.due, err = -1, d.now().Add(retry), errors.Join(err, failed)
			}
		}
		if due.IsZero() || w.due.Before(due) {
			due = w.due
		}
	}
	if d.known = known; len(open) > 0 {
		d.timer = d.config.Clock.AfterFunc(due.Sub(d.now()), func() { d.config.Bus.Deliver(Topic) })
		time.Sleep(min(max(gather, restFactor*d.reading), retry))
	}
	return again, err
}

// Close stops the timer. Call it after the last Run.
func (d *Director) Close() {
	if d.timer != nil {
		d.timer.Stop()
	}
}

func (w *watch) wakeBy(at time.Time) {
	if at.Before(w.due) {
		w.due = at
	}
}

func (d *Director) step(t Tournament, w *watch) error {
	now := d.now()
	if t.Status == Waiting && now.Before(t.Ends) {
		return nil
	}
	began := time.Now()
	all, err := d.config.Store.Entrants(t.Code)
	if d.reading += time.Since(began); err != nil {
		return err
	}
	playing := slices.ContainsFunc(all, func(e Entrant) bool { return e.State == Playing })
	switch {
	case !now.Before(t.Ends) && playing && now.Before(t.Ends.Add(overtime)):
		w.due = t.Ends.Add(overtime)
		return nil
	case !now.Before(t.Ends), t.Format == League && gamesLeft(all, t.Games) == 0:
		return d.finish(t)
	}
	free, there, err := d.whoIsThere(t, all, w)
	if err != nil {
		return err
	}
	pairings := pairArena(free, there)
	if t.Format == League {
		pairings = pairLeague(free, t.Games)
	}
	for _, pair := range pairings {
		if err := d.start(t, all, pair, w); err != nil {
			return err
		}
	}
	if t.Format == Arena || len(pairings) > 0 {
		return nil
	}
	return d.forfeit(t, all, w)
}

// whoIsThere returns those who can be paired now, and counts them with those who soon can.
func (d *Director) whoIsThere(t Tournament, all []Entrant, w *watch) (free []Entrant, there int, err error) {
	slow, now := t.Clock >= slowClock, d.now()
	deserted := true
	for _, e := range all {
		present := e.Player != "" && e.State != Paused && (slow || e.State != Away)
		// A server that died has left its entrants as they were.
		if present && !slow && e.State != Playing {
			if present, err = d.config.Online(e.Player); err != nil {
				return nil, 0, err
			} else if !present {
				w.wakeBy(now.Add(recheck))
			}
		}
		deserted = deserted && !present
		available := present && (slow || e.State != Resting)
		if available && e.State != Playing {
			free = append(free, e)
		}
		if available {
			delete(w.absent, e.Number)
		} else if w.absent[e.Number].IsZero() {
			w.absent[e.Number] = now
		}
		overdue := w.absent[e.Number].Add(t.patience())
		if now.Before(overdue) {
			w.wakeBy(overdue)
		}
		if available || present && now.Before(overdue) {
			there++
		}
	}
	// Time in which nobody was held up is not held against anyone, or the first one back would win by forfeits.
	if deserted {
		clear(w.absent)
	}
	return free, there, nil
}
