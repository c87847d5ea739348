package daily

import (
	"errors"
	"slices"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/hall/table/stored"
)

// Daily is one caller's way into the game of the day.
type Daily struct {
	*account.Caller
	calendar *Calendar
	tables   *table.Tables
}

// For returns a caller's Daily.
func (c *Calendar) For(tables *table.Tables) Daily { return Daily{tables.Caller, c, tables} }

// Offered says that the arcade has a daily.
func (d Daily) Offered() bool { return d.calendar.game != nil }

// Today returns the day that has not ended. Only a caller who is online has its dice drawn.
func (d Daily) Today() (Day, error) {
	if !d.Offered() {
		return Day{}, fault.Refuse(fault.NotFound, "This arcade has no daily: none of its games is played alone.")
	}
	if d.Visit != "" {
		return d.calendar.drawToday()
	}
	day, err := firstDayAfter(d.DB, d.Now())
	if err == nil && day.Ends.Sub(d.Now()) > 2*longestDay {
		err = fault.ErrMissing // it was drawn while the clock was ahead
	}
	return day, d.Report(fault.OrMissing(err, "Nobody has come yet today, so it has no dice."))
}

// TryAt is the caller's try at a day, which is zero if they have none, and their streak.
func (d Daily) TryAt(day Day) (try Try, streak Streak, err error) {
	tries, err := triesOfCaller(d.Caller)
	if at := slices.IndexFunc(tries, func(t Try) bool { return t.Date == day.Date }); at >= 0 {
		try = tries[at]
	}
	return try, StreakOn(day.Number, tries), d.Report(err)
}

func triesOfCaller(c *account.Caller) ([]Try, error) {
	me := c.Player().ID
	if me == "" {
		return nil, nil
	}
	return TriesOf(c.DB, me)
}

// Open starts or resumes the caller's try at today's dice, or shows it if it is over.
// A try that midnight has cut into comes first, for as long as it can still count.
func (d Daily) Open() (*table.Handle, error) {
	today, err := d.Today()
	if err != nil {
		return nil, err
	}
	if d.Guest() {
		// Anyone can be a guest, so the day's dice would be a preview of their real try.
		return d.tables.Practise(d.calendar.game)
	}
	id, err := d.unfinishedTry(today)
	if err == nil && id == "" {
		id, err = d.findOrAddTry(today)
	}
	if err != nil {
		return nil, d.Report(err)
	}
	return d.tables.Resume(id)
}

// keptTries is how many unfinished tries a player keeps. One that has lapsed is not
// given up at once, for the system's clock may be wrong.
const keptTries = 2

// unfinishedTry names the try that is still to be played. It ends the dailies that can no longer be one.
func (d Daily) unfinishedTry(today Day) (id string, err error) {
	mine, err := d.tables.Unfinished()
	if err != nil {
		return "", err
	}
	mine = slices.DeleteFunc(mine, func(m match.Header) bool { return m.Daily == "" })
	if len(mine) == 0 {
		return "", nil
	}
	tries, err := triesOfCaller(d.Caller)
	if err != nil {
		return "", err
	}
	for i, m := range mine {
		isTry := slices.ContainsFunc(tries, func(t Try) bool { return t.Match == m.ID })
		lapsed := m.Lapsed(d.Now())
		switch {
		case !isTry, lapsed && i < len(mine)-keptTries:
			if err := d.tables.GiveUp(m.ID); err != nil {
				return "", err
			}
		case id == "" && !lapsed && m.Daily <= today.Date:
			id = m.ID
		}
	}
	return id, nil
}

func (d Daily) findOrAddTry(today Day) (id string, err error) {
	me, err := d.tables.Occupant()
	if err != nil {
		return "", err
	}
	// The seat becomes a bot's by a bot's move, not by a look.
	me.Bot = false
	m, err := match.NewDaily(d.Codes.ID(), today.Seed, d.calendar.game, me, today.Date, today.closes(), d.Now())
	if err != nil {
		return "", err
	}
	try := tryOf(&m.Header)
	err = d.DB.Update(func(tx *db.Tx) error {
		if err := d.Registry().CheckActive(tx, me.Player); err != nil {
			return err
		}
		had, err := readTry(tx, today.Date, me.Player)
		if !errors.Is(err, fault.ErrMissing) {
			try = had
			return err
		}
		tried, err := keyHasTried(tx, today.Date, me.Player)
		if err != nil {
			return err
		}
		if tried {
			return fault.Refuse(fault.Forbidden,
				"Your key, or one that it was linked with, has had its try at today's dice. New dice come tomorrow.")
		}
		if err := stored.Add(tx, m); err != nil {
			return err
		}
		if err := putTry(tx, try); err != nil {
			return err
		}
		return markKeys(tx, me.Player, d.Now())
	})
	if err == nil && try.Match == m.ID {
		d.calendar.tables.Tell(nil, m)
	}
	return try.Match, err
}
