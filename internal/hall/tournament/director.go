package tournament

import (
	"context"
	"errors"
	"slices"
	"time"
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
	known map[string]*tracking
	// starting is how long this round has spent starting matches, which their players pay for.
	starting time.Duration
}

// tracking is what a director remembers of a tournament. A restart forgets it, and so gives the absent more time.
type tracking struct {
	version int64
	// looked is the time of the last step, and left how long the tournament then had. The next step is due at due.
	looked, due time.Time
	left        time.Duration
	// absences is by entrant's number.
	absences map[int]absence
}

// NewDirector returns one that has seen nothing yet.
func NewDirector(s *Service) *Director { return &Director{Service: s} }

// Run is the pubsub.Task. It sets an alarm, for it may have days to wait.
func (d *Director) Run(ctx context.Context) (again time.Time, err error) {
	began := time.Now()
	d.starting = 0
	open, err := openTournaments(d.DB)
	if err != nil {
		return again, err
	}
	known := map[string]*tracking{}
	var due time.Time
	for _, t := range open {
		track := d.known[t.Code]
		if track == nil {
			track = &tracking{absences: map[int]absence{}}
		}
		known[t.Code] = track
		if ctx.Err() == nil {
			err = errors.Join(err, d.stepIfDue(t, track))
		}
		if due.IsZero() || track.due.Before(due) {
			due = track.due
		}
	}
	d.known = known
	if len(open) == 0 {
		return again, nil
	}
	d.Alarms.Set(Topic, due.Sub(d.Now()))
	rest := restFactor * (time.Since(began) - d.starting)
	select {
	case <-time.After(min(max(rest, gather), longestRest)):
	case <-ctx.Done():
	}
	return again, err
}

func (track *tracking) wakeBy(at time.Time) {
	if at.Before(track.due) {
		track.due = at
	}
}

func (d *Director) stepIfDue(t Tournament, track *tracking) error {
	now := d.Now()
	if d.lostTrackOfTime(t, track, now) {
		return d.giveTimeBack(t, track, now)
	}
	if track.version == t.Version && now.Before(track.due) {
		return nil
	}
	track.passTime(now)
	track.version = t.Version
	track.left = t.Ends.Sub(now)
	track.due = t.Ends
	err := d.step(t, track, now)
	if err != nil {
		track.version = 0
		track.due = now.Add(retry)
	}
	return err
}

func (d *Director) step(t Tournament, track *tracking, now time.Time) error {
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
		track.due = t.Ends.Add(overtime)
		return nil
	case !now.Before(t.Ends), t.Format == League && gamesLeft(all, t.Games) == 0:
		t.Status, t.Ends = Over, now
		return d.amend(t)
	case t.Format == Arena:
		return d.stepArena(t, all, track)
	}
	return d.stepLeague(t, all, track)
}

func (d *Director) stepArena(t Tournament, all []Entrant, track *tracking) error {
	track.wakeBy(track.looked.Add(recheck))
	free, there, err := d.whoIsThere(t, all, track)
	if err != nil || len(free) < 2 {
		return err
	}
	blocks, err := blocksAmong(d.DB, t.Code)
	if err != nil {
		return err
	}
	there.keepApart(blocks)
	return d.startAll(t, all, pairArena(free, there), track)
}

func (d *Director) stepLeague(t Tournament, all []Entrant, track *tracking) error {
	free, _, err := d.whoIsThere(t, all, track)
	if err != nil {
		return err
	}
	pairings := pairLeague(free, t.Games)
	inGrace := t.inGrace(track.looked)
	if inGrace {
		track.wakeBy(t.GraceEnds)
		if err := d.endGraceIfAllAreBack(t, all); err != nil {
			return err
		}
	}
	// With nobody ready to play, nobody is held up.
	if len(pairings) == 0 && len(free) > 0 && !inGrace {
		return d.forfeit(t, all, track)
	}
	return d.startAll(t, all, pairings, track)
}

func (d *Director) startAll(t Tournament, all []Entrant, pairings []pairing, track *tracking) error {
	for _, pair := range pairings {
		if err := d.start(t, all, pair, track); err != nil {
			return err
		}
	}
	return nil
}
