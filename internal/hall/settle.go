package hall

import (
	"fmt"
	"slices"
	"time"

	"arcade.example/arcade/engine/rating"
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
	var sides []review.Side
	if len(after.Seats) == 2 && !after.coached() {
		analysis := review.Of(after.Game, after.Play)
		sides = analysis.Sides[:]
	}
	return store.Update(func(tx Tx) error {
		if err := tx.SaveMatch(before, after); err != nil {
			return err
		}
		rated, err := rateMatch(tx, after, sides)
		if err != nil {
			return err
		}
		for i, seat := range after.Seats {
			if seat.Player == "" {
				continue
			}
			result := after.result(i, after.versusKey(i))
			if rated {
				result.Rated = 1
			}
			if sides != nil && sides[i].Decisions > 0 {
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
	// Handing a seat to a program neither wins among people nor dodges a loss among them.
	bot := s.Bot && (!s.ByHand || slices.Contains(h.Winners, seat))
	return TallyKey{Player: s.Player, Game: h.Game.Info().Name, Bot: bot, Scope: versusScope + opponent}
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

// count adds a result to the player's own record and, unless coached, to the boards.
func count(tx Tx, result Tally, m *Match) error {
	if _, err := addTally(tx, result); err != nil || m.coached() {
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
	return rank(tx, result.Player, tallies)
}

// rateMatch updates the ratings of a two-seat match between two stored players.
func rateMatch(tx Tx, m *Match, sides []review.Side) (rated bool, err error) {
	if sides == nil {
		return false, nil
	}
	a, b := m.Seats[0].Player, m.Seats[1].Player
	if a == "" || b == "" || a == b {
		return false, nil
	}
	today, err := tx.CountPair(min(a, b), max(a, b), m.Ended.UTC().Format(time.DateOnly))
	if err != nil || today > MaxRatedPerPair {
		return false, err
	}
	var old [2]Rating
	for i, seat := range m.Seats {
		ratings, err := tx.Ratings(seat.Player)
		if err != nil {
			return false, err
		}
		old[i], _ = findRating(ratings, m.versusKey(i))
		old[i].Rating = old[i].at(m.Ended)
	}
	for i, next := range old {
		next.Rating = next.After(rating.Result{Opponent: old[1-i].Rating, Score: sides[i].Result})
		next.Updated = m.Ended
		if err := tx.PutRating(next); err != nil {
			return false, fmt.Errorf("rate seat %d: %w", i, err)
		}
	}
	return true, nil
}

// findRating returns a newcomer's rating if there is none.
func findRating(ratings []Rating, key TallyKey) (Rating, bool) {
	for _, r := range ratings {
		if r.Game == key.Game && r.Bot == key.Bot {
			return r, true
		}
	}
	return Rating{Player: key.Player, Game: key.Game, Bot: key.Bot, Rating: rating.New()}, false
}

// at is the rating after the rest since its last game.
func (r Rating) at(now time.Time) rating.Rating {
	return r.Rest(float64(now.Sub(r.Updated)) / float64(ratingPeriod))
}

func (r Rating) provisional() bool { return r.Deviation > provisionalAbove }
