package hall

import (
	"slices"

	"arcade.example/arcade/engine/review"
)

// The prefixes of TallyKey.Scope.
const (
	versusScope = "vs/"
	boardScope  = "board/"
)

// People is the opponent of any match that is not against computers alone.
const People = "people"

// settle ends a match and counts its result in one transaction. The match's
// Version lets that happen only once.
func (h *Hall) settle(store Store, before, after *Match) error {
	var sides [2]review.Side
	if after.reviewable() && len(after.Resignations) == 0 {
		sides = review.Of(after.Game, after.Play).Sides
	}
	return store.Update(func(tx Tx) (err error) {
		if after.Ruling, err = rule(tx, after); err != nil {
			return err
		}
		if err := tx.SaveMatch(before, after); err != nil {
			return err
		}
		if after.Ruling == RuledRated {
			if err := rateMatch(tx, after); err != nil {
				return err
			}
		}
		for i, seat := range after.Seats {
			if seat.Player == "" {
				continue
			}
			result := after.result(i, after.versusKey(i))
			if after.Ruling == RuledRated {
				result.Rated = 1
			}
			if after.countsForAccuracy() && sides[i].Decisions > 0 {
				result.Judged, result.Decisions, result.Cost = 1, sides[i].Decisions, sides[i].Cost
			}
			if err := count(tx, result, after); err != nil {
				return err
			}
		}
		return nil
	})
}

// versusKey is the tally of a player's own record that a seat's result goes to.
func (h *Header) versusKey(seat int) TallyKey {
	s, opponent := h.Seats[seat], People
	others := slices.Delete(slices.Clone(h.Seats), seat, seat+1)
	if !slices.ContainsFunc(others, Seat.person) {
		opponent = string(others[0].Level)
	}
	return TallyKey{Player: s.Player, Game: h.Game.Info().Name, Bot: h.playedByBot(seat), Scope: versusScope + opponent}
}

// result is a seat's finished match, as a tally of one.
func (h *Header) result(seat int, key TallyKey) Tally {
	result := Tally{TallyKey: key, Played: 1}
	if slices.Contains(h.Winners, seat) {
		result.Wins = 1
	}
	if len(h.Winners) > result.Wins {
		result.Conceded = 1
	}
	return result
}

// plus adds up two tallies under the second's key.
func (t Tally) plus(other Tally) Tally {
	other.Played += t.Played
	other.Wins += t.Wins
	other.Conceded += t.Conceded
	other.Rated += t.Rated
	other.Judged += t.Judged
	other.Decisions += t.Decisions
	other.Cost += t.Cost
	return other
}

func addTally(tx Tx, more Tally) (Tally, error) {
	sum, err := tx.Tally(more.TallyKey)
	if err != nil {
		return sum, err
	}
	sum = sum.plus(more)
	return sum, tx.PutTally(sum)
}

// count adds a result to the player's own record and, if its match counts there, to the boards.
func count(tx Tx, result Tally, m *Match) error {
	if _, err := addTally(tx, result); err != nil || !m.countsOnBoards() {
		return err
	}
	var tallies []Tally
	for _, period := range []Period{AllTime, ThisWeek} {
		result.Scope = period.scope(m.Ended)
		sum, err := addTally(tx, result)
		if err != nil {
			return err
		}
		tallies = append(tallies, sum)
	}
	return rank(tx, result.Player, tallies, m.Ended)
}
