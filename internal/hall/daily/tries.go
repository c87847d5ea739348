package daily

import (
	"errors"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// Try is a player's one game of a day. Number, Name and Cost are read with it.
type Try struct {
	Date    string    `json:"date"`
	Number  int       `json:"-"`
	Player  string    `json:"-"`
	Name    string    `json:"-"`
	Match   string    `json:"match"`
	Started time.Time `json:"started"`
	// The rest is zero until the try is over. Whole says that it was not given up.
	Ended time.Time `json:"ended,omitzero"`
	Score int       `json:"score"`
	Whole bool      `json:"whole"`
	Bot   bool      `json:"bot"`
	// Cost is the points that its choices gave up, if it is Whole.
	Cost float64 `json:"-"`
}

// Over says that the try has its score.
func (t Try) Over() bool { return !t.Ended.IsZero() }

// TryOf is a daily match as a try.
func TryOf(m *match.Header) Try {
	try := Try{Date: m.Daily, Player: m.Seats[0].Player, Name: m.Seats[0].Name, Match: m.ID, Started: m.Created}
	if m.Status == match.Over {
		try.Ended, try.Score, try.Whole, try.Bot = m.Ended, m.Scores[0], len(m.Resignations) == 0, m.Seats[0].Bot
	}
	return try
}

// moveTries gives a player's latest tries to their heir, or deletes them if they have none.
func moveTries(tx *db.Tx, from, heir string, limit int) (more bool, err error) {
	tries, err := takeTries(tx, from, limit)
	if err != nil || heir == "" {
		return len(tries) == limit, err
	}
	for _, try := range tries {
		try.Player = heir
		theirs, err := readTry(tx, try.Date, heir)
		if errors.Is(err, fault.ErrMissing) || err == nil && try.cameBefore(theirs) {
			err = putTry(tx, try)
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
