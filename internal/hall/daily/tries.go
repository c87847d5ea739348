package daily

import (
	"errors"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// Count gives a try its score, if the match that has just ended was ruled to be one.
func Count(tx Tx, m *match.Header) error {
	if m.Ruling != match.RuledDaily {
		return nil
	}
	return tx.PutTry(TryOf(m))
}

// TryOf is a daily match as a try.
func TryOf(m *match.Header) Try {
	try := Try{Date: m.Daily, Player: m.Seats[0].Player, Name: m.Seats[0].Name, Match: m.ID, Started: m.Created}
	if m.Status == match.Over {
		try.Ended, try.Score, try.Whole, try.Bot = m.Ended, m.Scores[0], len(m.Resignations) == 0, m.Seats[0].Bot
	}
	return try
}

// MoveSome gives a player's latest tries to their heir, or deletes them if they have none.
func MoveSome(tx Tx, from, heir string, limit int) (more bool, err error) {
	tries, err := tx.TakeTries(from, limit)
	if err != nil || heir == "" {
		return len(tries) == limit, err
	}
	for _, try := range tries {
		try.Player = heir
		theirs, err := tx.Try(try.Date, heir)
		if errors.Is(err, fault.ErrMissing) || err == nil && try.cameBefore(theirs) {
			err = tx.PutTry(try)
		}
		if err != nil {
			return false, err
		}
	}
	return len(tries) == limit, nil
}

// cameBefore picks, of two tries at one day, the one that cannot have gained from the other's dice.
func (t Try) cameBefore(other Try) bool {
	switch {
	case t.Over() && other.Over():
		return t.Ended.Before(other.Ended)
	case t.Over() || other.Over():
		return t.Over()
	}
	return t.Started.Before(other.Started)
}

// Streak is a count of days in a row on which a player played to the end.
type Streak struct {
	Current int `json:"current"`
	Best    int `json:"best"`
}

// StreakOn finds the streak that stands on the day of a number, in tries listed the last first. That day may be still to play.
func StreakOn(number int, tries []Try) (streak Streak) {
	length, next, current := 0, number, true
	for _, try := range tries {
		if try.Number == number && try.Over() && !try.Whole {
			current = false // given up, and there is no second try
		}
		if !try.Whole || try.Number > number {
			continue
		}
		if try.Number != next && (length > 0 || try.Number != next-1) {
			length, current = 0, false
		}
		length, next = length+1, try.Number-1
		if streak.Best = max(streak.Best, length); current {
			streak.Current = length
		}
	}
	return streak
}
