package daily

import (
	"time"

	"arcade.example/arcade/engine/dice"
)

// Day is one day's dice. Once stored it never changes, whatever becomes of the time zone.
type Day struct {
	// Date is as in 2026-12-25, and rises from day to day.
	Date string
	// Number is one more than that of the day before, unless a whole day passed between them.
	Number int
	Game   string
	Seed   dice.Seed
	// Par is what perfect play scores.
	Par  int
	Ends time.Time
}

// Try is a player's one game of a day. The store fills in Number and Name.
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
}

// Over says that the try has its score.
func (t Try) Over() bool { return !t.Ended.IsZero() }

// Reader is what the daily reads from the store. A method that returns one row may return fault.ErrMissing.
type Reader interface {
	Day(date string) (Day, error)
	// LastDays lists the latest days, the last first.
	LastDays(limit int) ([]Day, error)
	Try(date, player string) (Try, error)
	// Tries lists a player's, the last first.
	Tries(player string) ([]Try, error)
	// TopTries lists a day's tries that are over, by highest score and then earliest end. It and
	// CountTries leave out players who are hidden from the boards.
	TopTries(date string, botsOnly bool, limit int) ([]Try, error)
	// CountTries counts a day's tries that are over, and those of them above a score.
	CountTries(date string, botsOnly bool, score int) (all, above int, err error)
}

// Writer is what the daily writes.
type Writer interface {
	AddDay(day Day) error
	// PutTry adds or replaces.
	PutTry(try Try) error
	// TakeTries deletes and returns a player's latest tries.
	TakeTries(player string, limit int) ([]Try, error)
}

// Tx is one transaction.
type Tx interface {
	Reader
	Writer
}
