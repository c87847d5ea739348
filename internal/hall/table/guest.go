package table

import (
	"slices"

	"arcade.example/arcade/internal/hall/match"
)

// guestMatches is how many finished matches a guest's visit remembers.
const guestMatches = 20

// guestBook holds open the rooms of a guest's matches, oldest first, for as long as the visit lasts.
type guestBook struct{ unfinished, finished []*room }

func (t *Tables) keepForGuest(r *room) {
	g := &t.guest
	if slices.Contains(g.unfinished, r) || slices.Contains(g.finished, r) || r.match.Load().Status == match.Over {
		return
	}
	t.service.rooms.keep(r)
	g.unfinished = append(g.unfinished, r)
}

// CountGuestResults takes in a guest's matches that have ended since it last ran.
func (t *Tables) CountGuestResults() {
	g := &t.guest
	var unfinished []*room
	for _, r := range g.unfinished {
		m, _ := r.read()
		seat := m.SeatOf(t.owner())
		switch {
		case seat < 0 || m.Status == match.Closed:
			r.release()
		case m.Status == match.Over:
			if m.CountsFor(seat) {
				t.OnGuestResult(&m.Header, seat)
			}
			g.finished = append(g.finished, r)
		default:
			unfinished = append(unfinished, r)
		}
	}
	g.unfinished = unfinished
	for len(g.finished) > guestMatches {
		g.finished[0].release()
		g.finished = slices.Delete(g.finished, 0, 1)
	}
}

// guestSeats is what HeldSeats is to a stored player.
func (t *Tables) guestSeats() (held []match.HeldSeat) {
	t.CountGuestResults()
	for _, m := range headers(t.guest.unfinished) {
		held = append(held, match.HeldSeat{Match: m.ID, Game: m.Game.Info().ID(), Kind: m.Kind, Alone: m.Alone(), Daily: m.Daily})
	}
	return held
}

// giveUpGuestSeats is for a guest who leaves, and so can never come back to them.
func (t *Tables) giveUpGuestSeats() {
	t.CountGuestResults()
	g := &t.guest
	if len(g.finished) > 0 {
		if last := g.finished[len(g.finished)-1]; last.match.Load().Kind != match.Solo {
			// If this fails, whoever offers a rematch waits in vain, and no more.
			_ = t.declineRematch(last)
		}
	}
	for _, r := range slices.Concat(g.unfinished, g.finished) {
		// A seat that cannot be given up now is left to the clock.
		_ = t.Report(r.change(t.Caller, func(m *match.Match) error { return m.Withdraw(t.owner(), t.Now()) }))
		r.release()
	}
	*g = guestBook{}
}

func headers(rooms []*room) []match.Header {
	list := make([]match.Header, len(rooms))
	for i, r := range rooms {
		list[i] = r.match.Load().Header
	}
	return list
}
