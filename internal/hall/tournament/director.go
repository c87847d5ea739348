package tournament

import (
	"context"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/pubsub"
)

const (
	// gather is the least time between two rounds. Those who become free in it are paired together.
	gather = 10 * time.Millisecond
	// No visit pays for a round, so the next waits restFactor times as long as it took, up to longestRest.
	restFactor  = 5
	longestRest = 5 * time.Second
	// retry is how soon a step that failed, or was refused, is planned again.
	retry = time.Second
	// recheck is how soon a running tournament is looked at again, for no notice says
	// that someone is back, has lifted a block, or has set the system's clock.
	recheck = 10 * time.Second
)

// Director takes every tournament's next steps. Each node runs one.
type Director struct {
	*Service
	known map[string]*watch
	timer pubsub.Alarm
	// starting is how long this round has spent starting matches, which their players pay for.
	starting time.Duration
}

// watch is what a director remembers of a tournament. A restart forgets it, and so gives the absent more time.
type watch struct {
	version int64
	// looked is the time of the last step, and left how long the tournament then had. The next step is due at due.
	looked, due time.Time
	left        time.Duration
	// absences is by entrant's number.
	absences map[int]absence
}

// NewDirector returns one that has seen nothing yet.
func NewDirector(s *Service) *Director { return &Director{Service: s} }

// Run is the pubsub.Task. It sets its own timer, for it may have days to wait.
func (d *Director) Run(ctx context.Context) (again time.Time, err error) {
	d.Close()
	began := time.Now()
	d.starting = 0
	open, err := openTournaments(d.DB)
	if err != nil {
		return again, err
	}
	known := map[string]*watch{}
	var due time.Time
	for _, t := range open {
		w := d.known[t.Code]
		if w == nil {
			w = &watch{absences: map[int]absence{}}
		}
		known[t.Code] = w
		if ctx.Err() == nil {
			err = errors.Join(err, d.stepIfDue(t, w))
		}
		if due.IsZero() || w.due.Before(due) {
			due = w.due
		}
	}
	d.known = known
	if len(open) == 0 {
		return again, nil
	}
	d.timer.Set(d.Clock, due.Sub(d.Now()), d.Bus, Topic)
	rest := restFactor * (time.Since(began) - d.starting)
	select {
	case <-time.After(min(max(rest, gather), longestRest)):
	case <-ctx.Done():
	}
	return again, err
}

// Close stops the timer. Call it after the last Run.
func (d *Director) Close() { d.timer.Stop() }

func (w *watch) wakeBy(at time.Time) {
	if at.Before(w.due) {
		w.due = at
	}
}

func (d *Director) stepIfDue(t Tournament, w *watch) error {
	now := d.Now()
	if d.lostTrackOfTime(t, w, now) {
		return d.giveTimeBack(t, w, now)
	}
	if w.version == t.Version && now.Before(w.due) {
		return nil
	}
	w.passTime(now)
	w.version = t.Version
	w.left = t.Ends.Sub(now)
	w.due = t.Ends
	err := d.step(t, w, now)
	if err != nil {
		w.version = 0
		w.due = now.Add(retry)
	}
	return err
}

func (d *Director) step(t Tournament, w *watch, now time.Time) error {
	if t.Status == Waiting && now.Before(t.Ends) {
		return nil
	}
	all, err := readEntrants(d.DB, t.Code)
	if err != nil {
		return err
	}
	playing := slices.ContainsFunc(all, func(e Entrant) bool { return e.State == Playing })
	switch {
	case !now.Before(t.Ends) && playing && now.Before(t.Ends.Add(overtime)):
		w.due = t.Ends.Add(overtime)
		return nil
	case !now.Before(t.Ends), t.Format == League && gamesLeft(all, t.Games) == 0:
		t.Status, t.Ends = Over, now
		return d.amend(t)
	case t.Format == Arena:
		return d.stepArena(t, all, w)
	}
	return d.stepLeague(t, all, w)
}

func (d *Director) stepArena(t Tournament, all []Entrant, w *watch) error {
	w.wakeBy(w.looked.Add(recheck))
	free, there, err := d.whoIsThere(t, all, w)
	if err != nil || len(free) < 2 {
		return err
	}
	blocks, err := blocksAmong(d.DB, t.Code)
	if err != nil {
		return err
	}
	there.keepApart(blocks)
	return d.startAll(t, all, pairArena(free, there), w)
}

func (d *Director) stepLeague(t Tournament, all []Entrant, w *watch) error {
	free, _, err := d.whoIsThere(t, all, w)
	if err != nil {
		return err
	}
	pairings := pairLeague(free, t.Games)
	inGrace := t.inGrace(w.looked)
	if inGrace {
		w.wakeBy(t.GraceEnds)
		if err := d.endGraceIfAllAreBack(t, all); err != nil {
			return err
		}
	}
	// With nobody ready to play, nobody is held up.
	if len(pairings) == 0 && len(free) > 0 && !inGrace {
		return d.forfeit(t, all, w)
	}
	return d.startAll(t, all, pairings, w)
}

func (d *Director) startAll(t Tournament, all []Entrant, pairings []pairing, w *watch) error {
	for _, pair := range pairings {
		if err := d.start(t, all, pair, w); err != nil {
			return err
		}
	}
	return nil
}
