package daily

import (
	"fmt"
	"time"

	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/internal/db"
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

const selectDays = `SELECT day, number, game, seed, par, ends FROM days `

func dayFields(d *Day) []any {
	return []any{&d.Date, &d.Number, &d.Game, (*storedSeed)(&d.Seed), &d.Par, (*db.Time)(&d.Ends)}
}

type storedSeed dice.Seed

func (s *storedSeed) Scan(column any) error {
	seed, err := dice.ParseSeed(fmt.Sprint(column))
	*s = storedSeed(seed)
	return err
}

// ReadDay reads the day of a date.
func ReadDay(r db.Reader, date string) (Day, error) {
	return db.One(r, dayFields, selectDays+`WHERE day = $1`, db.Text(date))
}

// lastDayBefore is the last day to have ended by a time, with the highest Number of any that has.
func lastDayBefore(r db.Reader, now time.Time) (Day, error) {
	return db.One(r, dayFields, `
		SELECT day, (SELECT MAX(number) FROM days WHERE ends <= $1), game, seed, par, ends
		FROM days WHERE ends <= $1 ORDER BY day DESC LIMIT 1`, db.Millis(now))
}

// firstDayAfter is the first day to end after a time.
func firstDayAfter(r db.Reader, now time.Time) (Day, error) {
	return db.One(r, dayFields, selectDays+`WHERE ends > $1 ORDER BY day LIMIT 1`, db.Millis(now))
}

// putDay adds a day, or gives the stored day of that date its Number.
func putDay(tx *db.Tx, d Day) error {
	return tx.Exec(`
		INSERT INTO days (day, number, game, seed, par, ends) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (day) DO UPDATE SET number = $2`,
		d.Date, d.Number, d.Game, d.Seed.String(), d.Par, db.Millis(d.Ends))
}
