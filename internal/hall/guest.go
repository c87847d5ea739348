package hall

import "slices"

// guestBook is a guest's record, which lasts as long as the visit.
type guestBook struct {
	// unfinished and finished hold the rooms open, oldest first.
	unfinished []*room
	finished   []*room
	tallies    map[TallyKey]Tally
}

// keep holds a guest's match for the rest of the visit.
func (v *Visit) keep(r *room) {
	g := &v.guest
	if slices.Contains(g.unfinished, r) || slices.Contains(g.finished, r) || r.match.Load().Status == Over {
		return
	}
	v.hall.mu.Lock()
	r.users++
	v.hall.mu.Unlock()
	g.unfinished = append(g.unfinished, r)
}

// reckon counts the guest's matches that have ended since it last ran.
func (v *Visit) reckon() *guestBook {
	g := &v.guest
	if g.tallies == nil {
		g.tallies = map[TallyKey]Tally{}
	}
	g.unfinished = slices.DeleteFunc(g.unfinished, func(r *room) bool {
		m, _ := r.read()
		seat := m.seatOf(v.owner())
		switch {
		case seat < 0 || m.Status == Closed:
			r.release()
		case m.Status == Over:
			key := m.versusKey(seat)
			g.tallies[key] = g.tallies[key].plus(m.result(seat, key))
			g.finished = append(g.finished, r)
		default:
			return false
		}
		return true
	})
	for len(g.finished) > guestMatches {
		g.finished[0].release()
		g.finished = slices.Delete(g.finished, 0, 1)
	}
	return g
}

// leaveNothing gives up the seats of a guest, who can never come back to them.
func (v *Visit) leaveNothing() {
	if finished := v.reckon().finished; len(finished) > 0 && finished[len(finished)-1].match.Load().Kind != Solo {
		// If this fails, whoever offers a rematch waits in vain, and no more.
		_ = v.decline(finished[len(finished)-1])
	}
	for _, r := range slices.Concat(v.guest.unfinished, v.guest.finished) {
		// A seat that cannot be given up now is left to the clock.
		_ = v.hall.safe(r.withdraw(v.store, v.owner()))
		r.release()
	}
	v.guest = guestBook{}
}

func headers(rooms []*room) []Header {
	list := make([]Header, len(rooms))
	for i, r := range rooms {
		list[i] = r.match.Load().Header
	}
	return list
}
