package hall

import (
	"errors"
	"slices"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
)

// Daily is a visit's way into the game of the day.
type Daily struct {
	*daily.Calendar
	visit *Visit
}

// Board returns a day's board, with the visitor's own row.
func (d Daily) Board(q daily.Query) (daily.Board, error) {
	return d.Calendar.Board(q, d.visit.Account.Player())
}

// Standing is the visitor's try at a day, which is zero if they have none, and their streak.
func (d Daily) Standing(day daily.Day) (try daily.Try, streak daily.Streak, err error) {
	tries, err := d.visit.Matches.tries()
	if at := slices.IndexFunc(tries, func(t daily.Try) bool { return t.Date == day.Date }); at >= 0 {
		try = tries[at]
	}
	return try, daily.StreakOn(day.Number, tries), d.visit.hall.report(err)
}

// tries lists the viewer's, the last first. A guest has none.
func (ms Matches) tries() ([]daily.Try, error) {
	player := ms.viewer().Player
	if player == "" {
		return nil, nil
	}
	return ms.hall.store.Tries(player)
}

// Open starts or resumes the visitor's try at today's dice, or shows it if it is over.
// A try that midnight has cut into comes first, for as long as it can still count.
func (d Daily) Open() (*Handle, error) {
	v := d.visit
	today, err := d.Today()
	if err != nil {
		return nil, err
	}
	if v.Account.Guest() {
		return d.practise()
	}
	id, err := d.unfinishedTry(today)
	if err == nil && id == "" {
		id, err = d.findOrAddTry(today)
	}
	if err != nil {
		return nil, v.hall.report(err)
	}
	return v.Tables.Resume(id)
}

// practise is a guest's daily: a game alone on dice of its own. Anyone can be
// a guest, so the day's dice would be a preview of their real try.
func (d Daily) practise() (*Handle, error) {
	game, _ := daily.GameOf(d.visit.hall.config.Games)
	handle, err := d.visit.Tables.Alone(game)
	if err != nil {
		return nil, err
	}
	handle.practice = true
	return handle, nil
}

// keptTries is how many unfinished tries a player keeps. One that has lapsed is not
// given up at once, for the system's clock may be wrong.
const keptTries = 2

// unfinishedTry names the try that is still to be played. It ends the dailies that can no longer be one.
func (d Daily) unfinishedTry(today daily.Day) (id string, err error) {
	v := d.visit
	mine, err := v.Matches.unfinished()
	if err != nil {
		return "", err
	}
	mine = slices.DeleteFunc(mine, func(m match.Header) bool { return m.Daily == "" })
	if len(mine) == 0 {
		return "", nil
	}
	tries, err := v.Matches.tries()
	if err != nil {
		return "", err
	}
	for i, m := range mine {
		isTry := slices.ContainsFunc(tries, func(t daily.Try) bool { return t.Match == m.ID })
		lapsed := v.hall.lapsed(&m)
		switch {
		case !isTry, lapsed && i < len(mine)-keptTries:
			if err := d.giveUp(m.ID); err != nil {
				return "", err
			}
		case id == "" && !lapsed && m.Daily <= today.Date:
			id = m.ID
		}
	}
	return id, nil
}

func (d Daily) giveUp(id string) error {
	v := d.visit
	return v.hall.rooms.change(v.store, id, func(m *match.Match) error {
		if m.Status != match.Playing {
			return match.ErrUnchanged
		}
		return m.Resign(0, v.Now())
	})
}

func (d Daily) findOrAddTry(today daily.Day) (id string, err error) {
	v, h := d.visit, d.visit.hall
	me, err := v.Tables.seat()
	if err != nil {
		return "", err
	}
	// The seat becomes a bot's by a bot's move, not by a look.
	me.Bot = false
	game, _ := daily.GameOf(h.config.Games)
	m, err := match.NewDaily(h.codes.ID(), today.Seed, game, me, today.Date, today.Closes(), h.now())
	if err != nil {
		return "", err
	}
	try := daily.TryOf(&m.Header)
	err = v.store.Update(func(tx Tx) error {
		if _, err := h.seatsOfActive(tx, me.Player); err != nil {
			return err
		}
		if had, err := tx.Try(today.Date, me.Player); !errors.Is(err, fault.ErrMissing) {
			try = had
			return err
		}
		if tried, err := tx.KeyHasTried(today.Date, me.Player); err != nil {
			return err
		} else if tried {
			return fault.Refuse(fault.Forbidden, "Your key, or one that it was linked with, has had its try at today's dice. New dice come tomorrow.")
		}
		if err := tx.AddMatch(m); err != nil {
			return err
		}
		if err := tx.PutTry(try); err != nil {
			return err
		}
		return tx.MarkKeys(me.Player, h.now())
	})
	if err == nil && try.Match == m.ID {
		h.tell(nil, m)
	}
	return try.Match, err
}

// lapsed says that a daily's day has closed.
func (h *Hall) lapsed(m *match.Header) bool { return m.Daily != "" && !h.now().Before(m.DailyCloses) }

// checkDaily keeps another player's dice from someone who has yet to finish that day.
func (ms Matches) checkDaily(m *match.Match) error {
	if m.Daily == "" || ms.hall.lapsed(&m.Header) {
		return nil
	}
	tries, err := ms.tries()
	if slices.ContainsFunc(tries, func(t daily.Try) bool { return t.Match == m.ID || t.Date == m.Daily && t.Over() }) {
		return nil
	}
	if err != nil {
		return ms.hall.report(err)
	}
	return fault.Refuse(fault.Forbidden, "That match has today's dice. Finish your own try first, with a key, or come back tomorrow.")
}
