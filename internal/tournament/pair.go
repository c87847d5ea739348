package tournament

import (
	"cmp"
	"slices"
)

// pairing is a match to start, by the entrants' numbers in seat order.
type pairing [2]int

// pairArena gives each of the free, the longest waiting first, their nearest on points. Nobody meets
// their last opponent again, unless there is no third player: so many are there, free or not.
func pairArena(free []Entrant, there int) (pairings []pairing) {
	free = slices.Clone(free)
	slices.SortStableFunc(free, func(a, b Entrant) int { return a.Since.Compare(b.Since) })
	for len(free) > 1 {
		me, best := free[0], -1
		free = free[1:]
		gap := func(e Entrant) int { return max(e.Points-me.Points, me.Points-e.Points) }
		for i, other := range free {
			repeat := me.Last == other.Number+1 || other.Last == me.Number+1
			if (!repeat || there <= 2) && (best < 0 || gap(other) < gap(free[best])) {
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

// forfeit is the rest of a pair's games, lost by one or both.
type forfeit struct {
	pair    pairing
	noShows [2]bool
}

// forfeitsDue puts each forfeit off for as long as that holds nobody up, in case the no-show comes back.
func forfeitsDue(all []Entrant, noShow func(Entrant) bool, games int) (due []forfeit) {
	stillPlays := func(e Entrant) bool {
		return !noShow(e) && slices.ContainsFunc(all, func(other Entrant) bool { return !noShow(other) && e.owes(other, games) })
	}
	if slices.ContainsFunc(all, stillPlays) {
		return nil
	}
	for i, a := range all {
		for _, b := range all[i+1:] {
			if a.owes(b, games) && a.State != Playing && b.State != Playing {
				due = append(due, forfeit{pairing{a.Number, b.Number}, [2]bool{noShow(a), noShow(b)}})
			}
		}
	}
	return due
}

// gamesLeft counts a league's.
func gamesLeft(all []Entrant, games int) int {
	left := len(all) * (len(all) - 1) * games
	for _, e := range all {
		left -= e.Played
	}
	return left / 2
}
