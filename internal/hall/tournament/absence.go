package tournament

import (
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
)

// maxLate is how far the time may be from what a director expects, before it is taken to have jumped.
const maxLate = time.Minute

// StartGrace is called after an outage. In the leagues that are running, nobody forfeits until all are back or the grace is over.
func (s *Service) StartGrace() error {
	open, err := openTournaments(s.DB)
	if err != nil {
		return err
	}
	leagues := slices.DeleteFunc(open, func(t Tournament) bool { return t.Format != League || t.Status != Running })
	if len(leagues) == 0 {
		return nil
	}
	err = s.DB.Update(func(tx *db.Tx) error {
		return tx.Exec(`
			UPDATE tournaments SET grace_ends = $1, version = version + 1
			WHERE status <> 'over' AND status = 'running' AND format = 'league'`, db.Millis(s.Now().Add(grace)))
	})
	if err != nil {
		return err
	}
	for _, t := range leagues {
		s.publish(t.Code)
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
func (d *Director) lostTrackOfTime(t Tournament, track *tracking, now time.Time) bool {
	left := t.Ends.Sub(now)
	switch {
	case d.SteadyClock:
		return false
	case left > t.length()+maxLate, left < -overtime-maxLate:
		return true
	case track.looked.IsZero():
		return false
	}
	return now.After(track.due.Add(maxLate)) || now.Before(track.looked.Add(-maxLate))
}

// giveTimeBack keeps a tournament from ending at a moment that nobody saw come. An arena gets
// the time that it had left, or its overtime if that is not known. Any other starts its long wait afresh.
func (d *Director) giveTimeBack(t Tournament, track *tracking, now time.Time) error {
	left := t.length()
	if t.Status == Running && t.Format == Arena {
		if track.left <= 0 {
			track.left = overtime
		}
		left = min(left, track.left)
	}
	t.Ends = now.Add(left)
	if t.Status == Running && t.Format == League {
		t.GraceEnds = now.Add(grace)
	}
	clear(track.absences)
	track.looked = now
	track.due = now.Add(retry)
	return d.amend(t)
}

// absence is how long an entrant has been missed since their last match began, or they came back from an outage.
// Otherwise coming back stops the count but does not undo it, or popping in would hold up a league for ever.
type absence struct {
	total   time.Duration
	ongoing bool
	// match is that last match. A quick one may begin and end between two looks.
	match string
}

func (a absence) exceeds(patience time.Duration) bool { return a.ongoing && a.total >= patience }

// passTime adds the time since the last look to the absences that go on.
func (track *tracking) passTime(now time.Time) {
	for number, a := range track.absences {
		if a.ongoing {
			a.total += max(now.Sub(track.looked), 0)
			track.absences[number] = a
		}
	}
	track.looked = now
}

// whoIsThere returns those who can be paired now, and the crowd of them and of those who soon can.
func (d *Director) whoIsThere(t Tournament, all []Entrant, track *tracking) (free []Entrant, there crowd, err error) {
	slow := t.Clock >= slowClock
	there = crowd{}
	deserted := true
	for _, e := range all {
		present := e.Player != "" && !e.Removed && e.State != Paused && (slow || e.State != Away)
		// A server that died has left its entrants as they were.
		if present && !slow && e.State != Playing {
			present, err = d.Present.Online(e.Player)
			if err != nil {
				return nil, nil, err
			}
			if !present {
				track.wakeBy(track.looked.Add(recheck))
			}
		}
		deserted = deserted && !present
		available := present && (slow || e.State != Resting)
		if available && e.State != Playing {
			free = append(free, e)
		}
		missed := track.absences[e.Number]
		backFromOutage := present && t.inGrace(track.looked)
		if missed.match != e.Match || backFromOutage {
			missed = absence{match: e.Match}
		}
		missed.ongoing = !available
		track.absences[e.Number] = missed
		overdue := missed.exceeds(t.patience())
		if missed.ongoing && !overdue {
			track.wakeBy(track.looked.Add(t.patience() - missed.total))
		}
		if present && !overdue {
			there[e.Number] = nil
		}
	}
	// Time in which nobody was held up is not held against anyone, or the first one back would win by forfeits.
	if deserted {
		clear(track.absences)
	}
	return free, there, nil
}
