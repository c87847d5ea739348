package tournament

import (
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
)

// maxLate is how far the time may be from what a director expects, before it is taken to have jumped.
const maxLate = time.Minute

// StartGrace follows an outage. In the leagues that are running, nobody forfeits until all are back or the grace is over.
func (s *Service) StartGrace() error {
	open, err := openTournaments(s.DB)
	if err != nil {
		return err
	}
	leagues := slices.DeleteFunc(open, func(t Tournament) bool { return t.Format != League || t.Status != Running })
	if len(leagues) == 0 {
		return nil
	}
	if err := s.DB.Update(func(tx *db.Tx) error { return setGrace(tx, s.Now().Add(grace)) }); err != nil {
		return err
	}
	for _, t := range leagues {
		Tell(s.Bus, t.Code)
	}
	return nil
}

// awaited lists the entrants who have games left, and are not there.
func (s *Service) awaited(t Tournament, all []Entrant) (absent []Entrant, err error) {
	for _, e := range all {
		finished := e.Played == (len(all)-1)*t.Games
		if finished || e.Player == "" || e.Removed {
			continue
		}
		online, err := s.Present.Online(e.Player)
		if err != nil {
			return nil, err
		}
		if !online || e.State == Away {
			absent = append(absent, e)
		}
	}
	return absent, nil
}

func (d *Director) endGraceIfAllAreBack(t Tournament, all []Entrant) error {
	absent, err := d.awaited(t, all)
	if err != nil || len(absent) > 0 {
		return err
	}
	t.GraceEnds = time.Time{}
	return d.amend(t)
}

// lostTrackOfTime says that the server was away, or that the system's clock has been set or is wrong.
func (d *Director) lostTrackOfTime(t Tournament, w *watch, now time.Time) bool {
	left := t.Ends.Sub(now)
	switch {
	case d.SteadyClock:
		return false
	case left > t.length()+maxLate, left < -overtime-maxLate:
		return true
	case w.looked.IsZero():
		return false
	}
	return now.After(w.due.Add(maxLate)) || now.Before(w.looked.Add(-maxLate))
}

// giveTimeBack keeps a tournament from ending at a moment that nobody saw come. An arena gets
// the time that it had left, or its overtime if that is not known. Any other starts its long wait afresh.
func (d *Director) giveTimeBack(t Tournament, w *watch, now time.Time) error {
	left := t.length()
	if t.Status == Running && t.Format == Arena {
		if w.left <= 0 {
			w.left = overtime
		}
		left = min(left, w.left)
	}
	t.Ends = now.Add(left)
	if t.Status == Running && t.Format == League {
		t.GraceEnds = now.Add(grace)
	}
	clear(w.absences)
	w.looked = now
	w.due = now.Add(retry)
	return d.amend(t)
}
