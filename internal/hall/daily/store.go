package daily

import (
	"time"

	"arcade.example/arcade/engine/dice"
)

// Day is one day's dice. Once stored they never change, whatever becomes of the time zone.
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

// Try is a player's one game of a day. The store fills in Number, Name and Cost.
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

// Reader is what the daily reads from the store. A method that returns one row may return fault.ErrMissing.
type Reader interface {
	Day(date string) (Day, error)
	// DayBefore is the last day to have ended by a time, with the highest Number of any that has.
	DayBefore(now time.Time) (Day, error)
	// DayAfter is the first day to end after a time.
	DayAfter(now time.Time) (Day, error)
	// KeyHasTried says that one of a player's keys has had a try at a date, whoever it belonged to then.
	KeyHasTried(date, player string) (bool, error)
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
	// PutDay adds a day, or gives the stored day of that date its Number.
	PutDay(day Day) error
	// MarkKeys notes, for all of a player's keys, their tries at the days that end after a time.
	MarkKeys(player string, now time.Time) error
	// ForgetKeys deletes what MarkKeys noted of the days before a date.
	ForgetKeys(before string) error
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
