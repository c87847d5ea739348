package tournament

import "time"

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
func (w *watch) passTime(now time.Time) {
	for number, a := range w.absences {
		if a.ongoing {
			a.total += max(now.Sub(w.looked), 0)
			w.absences[number] = a
		}
	}
	w.looked = now
}

// whoIsThere returns those who can be paired now, and the crowd of them and of those who soon can.
func (d *Director) whoIsThere(t Tournament, all []Entrant, w *watch) (free []Entrant, there crowd, err error) {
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
				w.wakeBy(w.looked.Add(recheck))
			}
		}
		deserted = deserted && !present
		available := present && (slow || e.State != Resting)
		if available && e.State != Playing {
			free = append(free, e)
		}
		missed := w.absences[e.Number]
		backFromOutage := present && t.inGrace(w.looked)
		if missed.match != e.Match || backFromOutage {
			missed = absence{match: e.Match}
		}
		missed.ongoing = !available
		w.absences[e.Number] = missed
		overdue := missed.exceeds(t.patience())
		if missed.ongoing && !overdue {
			w.wakeBy(w.looked.Add(t.patience() - missed.total))
		}
		if present && !overdue {
			there[e.Number] = nil
		}
	}
	// Time in which nobody was held up is not held against anyone, or the first one back would win by forfeits.
	if deserted {
		clear(w.absences)
	}
	return free, there, nil
}
