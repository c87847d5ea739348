package tournament

import (
	"cmp"
	"maps"
	"slices"
)

// pairing is a match to start, by the entrants' numbers in seat order.
type pairing [2]int

// crowd is the numbers of the entrants who are there, free or not. Each has those of them that a block keeps it from.
type crowd map[int][]int

// keepApart notes the blocks between those who are there.
func (c crowd) keepApart(blocks [][2]int) {
	for _, block := range blocks {
		a, b := block[0], block[1]
		_, aIsThere := c[a]
		_, bIsThere := c[b]
		if aIsThere && bIsThere && !slices.Contains(c[a], b) {
			c[a] = append(c[a], b)
			c[b] = append(c[b], a)
		}
	}
}

// accepts says that one entrant may meet another: never across a block, and
// not twice in a row unless there is nobody else for them.
func (c crowd) accepts(e, other Entrant) bool {
	blocked := c[e.Number]
	if slices.Contains(blocked, other.Number) {
		return false
	}
	choices := len(c) - 1 - len(blocked)
	return e.Last != other.Number+1 || choices < 2
}

// pairArena gives each of the free, the longest waiting first, their nearest on points.
func pairArena(free []Entrant, there crowd) (pairings []pairing) {
	free = slices.Clone(free)
	slices.SortStableFunc(free, func(a, b Entrant) int { return a.Since.Compare(b.Since) })
	for len(free) > 1 {
		me, best := free[0], -1
		free = free[1:]
		gap := func(e Entrant) int { return max(e.Points-me.Points, me.Points-e.Points) }
		for i, other := range free {
			nearer := best < 0 || gap(other) < gap(free[best])
			if nearer && there.accepts(me, other) && there.accepts(other, me) {
				best = i
			}
		}
		if best < 0 {
			continue
		}
		other := free[best]
		free = slices.Delete(free, best, best+1)
		// The first seat goes to whoever has had it less.
		if 2*other.Firsts-other.Played < 2*me.Firsts-me.Played {
			me, other = other, me
		}
		pairings = append(pairings, pairing{me.Number, other.Number})
	}
	return pairings
}

// pairLeague pairs the free who owe each other games, those who have played least first.
func pairLeague(free []Entrant, games int) (pairings []pairing) {
	free = slices.Clone(free)
	slices.SortStableFunc(free, func(a, b Entrant) int { return cmp.Compare(a.Played, b.Played) })
	for len(free) > 1 {
		me, best := free[0], -1
		free = free[1:]
		for i, other := range free {
			if met := me.Met[other.Number]; met < games && (best < 0 || met < me.Met[free[best].Number]) {
				best = i
			}
		}
		if best >= 0 {
			pairings = append(pairings, leagueSeats(me, free[best]))
			free = slices.Delete(free, best, best+1)
		}
	}
	return pairings
}

// leagueSeats alternates within a pair. The sum of their numbers shares out the first seats of an odd number of games.
func leagueSeats(a, b Entrant) pairing {
	low, high := min(a.Number, b.Number), max(a.Number, b.Number)
	if (a.Met[b.Number]+low+high)%2 == 0 {
		return pairing{high, low}
	}
	return pairing{low, high}
}

// owes says that two of a league's entrants have games left to play.
func (e Entrant) owes(other Entrant, games int) bool {
	return e.Number != other.Number && e.Met[other.Number] < games
}

// forfeitRest has the no-shows lose the rest of their games, and returns the entrants whose results that changed.
// It puts that off for as long as it holds nobody up, in case they come back. judged says that the game is solved.
func forfeitRest(all []Entrant, noShow func(Entrant) bool, games int, judged bool) (changed []Entrant) {
	stillPlays := func(e Entrant) bool {
		return !noShow(e) && slices.ContainsFunc(all, func(other Entrant) bool { return !noShow(other) && e.owes(other, games) })
	}
	if slices.ContainsFunc(all, stillPlays) {
		return nil
	}
	for _, e := range all {
		played := e.Played
		e.Met = maps.Clone(e.Met)
		e.Against = maps.Clone(e.Against)
		for _, other := range all {
			if !e.owes(other, games) || e.State == Playing || other.State == Playing {
				continue
			}
			o := outcome{opponent: other.Number, games: games - e.Met[other.Number], ending: wonByForfeit}
			if noShow(e) {
				o.ending = forfeited
			}
			if noShow(e) && judged {
				o.sample = &sample{}
			}
			e.add(o, League)
		}
		if e.Played > played {
			changed = append(changed, e)
		}
	}
	return changed
}

// gamesLeft counts the games that a league has yet to play.
func gamesLeft(all []Entrant, games int) int {
	left := len(all) * (len(all) - 1) * games
	for _, e := range all {
		left -= e.Played
	}
	return left / 2
}
