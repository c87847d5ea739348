package hall

import (
	"slices"

	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
)

// guestMatches is how many finished matches a guest's visit remembers.
const guestMatches = 20

// guestBook is a guest's record, which lasts as long as the visit.
type guestBook struct {
	owner match.Owner
	// unfinished and finished hold the rooms open, oldest first.
	unfinished []*room
	finished   []*room
	progress   progress.Record
	tallies    map[ranking.TallyKey]ranking.Tally
}

// keep holds a guest's match for the rest of the visit.
func (g *guestBook) keep(r *room) {
	if slices.Contains(g.unfinished, r) || slices.Contains(g.finished, r) || r.match.Load().Status == match.Over {
		return
	}
	r.hall.rooms.keep(r)
	g.unfinished = append(g.unfinished, r)
}

// current counts the matches that have ended since it last ran, and returns the book.
func (g *guestBook) current() *guestBook {
	g.unfinished = slices.DeleteFunc(g.unfinished, func(r *room) bool {
		m, _ := r.read()
		seat := m.SeatOf(g.owner)
		switch {
		case seat < 0 || m.Status == match.Closed:
			r.release()
		case m.Status == match.Over:
			if g.tallies == nil {
				g.tallies = map[ranking.TallyKey]ranking.Tally{}
			}
			if m.CountsFor(seat) {
				tally := ranking.TallyOf(&m.Header, seat)
				g.tallies[tally.TallyKey] = g.tallies[tally.TallyKey].Plus(tally)
			}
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

// held is what the store's HeldSeats is to a player.
func (g *guestBook) held() (held []match.HeldSeat) {
	for _, m := range headers(g.current().unfinished) {
		held = append(held, match.HeldSeat{Match: m.ID, Game: m.Game.Info().ID(), Kind: m.Kind, Alone: m.Alone(), Daily: m.Daily})
	}
	return held
}

// giveUpSeats is for a guest who leaves, and so can never come back to them.
func (g *guestBook) giveUpSeats(t Tables) {
	if finished := g.current().finished; len(finished) > 0 && finished[len(finished)-1].match.Load().Kind != match.Solo {
		// If this fails, whoever offers a rematch waits in vain, and no more.
		_ = t.decline(finished[len(finished)-1])
	}
	for _, r := range slices.Concat(g.unfinished, g.finished) {
		// A seat that cannot be given up now is left to the clock.
		_ = t.hall.report(r.change(t.visit.store, func(m *match.Match) error { return m.Withdraw(g.owner, t.hall.now()) }))
		r.release()
	}
	g.unfinished, g.finished = nil, nil
}

func headers(rooms []*room) []match.Header {
	list := make([]match.Header, len(rooms))
	for i, r := range rooms {
		list[i] = r.match.Load().Header
	}
	return list
}
