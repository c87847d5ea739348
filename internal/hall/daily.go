package hall

import (
	"errors"
	"slices"

	"arcade.example/arcade/internal/daily"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/match"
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

// tries lists the viewer's, the last first. A guest's have no Number, and so make no streak.
func (ms Matches) tries() (tries []daily.Try, err error) {
	me := ms.viewer()
	if me.Player != "" {
		return ms.hall.store.Tries(me.Player)
	}
	if me.Guest != "" {
		for _, m := range slices.Backward(headers(ms.guest.dailies)) {
			try := daily.TryOf(&m)
			try.Whole = false
			tries = append(tries, try)
		}
	}
	return tries, nil
}

// Open starts or resumes the visitor's try at today's dice, or shows it if it is over.
// A try that midnight has cut into comes first, for as long as it can still count.
func (d Daily) Open() (*Handle, error) {
	v := d.visit
	today, err := d.Today()
	if err != nil {
		return nil, err
	}
	id, err := d.unfinishedTry()
	if err == nil && id == "" {
		id, err = d.findOrAddTry(today)
	}
	if err != nil {
		return nil, v.hall.report(err)
	}
	return v.Tables.Resume(id)
}

// unfinishedTry names the try that is still to be played. It ends any daily that can no longer be one.
func (d Daily) unfinishedTry() (id string, err error) {
	v := d.visit
	mine, err := v.Matches.unfinished()
	if mine = slices.DeleteFunc(mine, func(m match.Header) bool { return m.Daily == "" }); err != nil || len(mine) == 0 {
		return "", err
	}
	tries, err := v.Matches.tries()
	for _, m := range mine {
		switch {
		case err != nil:
		case v.hall.lapsed(&m) || !slices.ContainsFunc(tries, func(t daily.Try) bool { return t.Match == m.ID }):
			err = v.hall.rooms.change(v.store, m.ID, func(m *match.Match) error {
				if m.Status != match.Playing {
					return match.ErrUnchanged
				}
				return m.Resign(0, v.Now())
			})
		case id == "":
			id = m.ID
		}
	}
	return id, err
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
	if v.Account.Guest() {
		return v.guest.findOrAddDaily(h, m)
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
		if err := tx.AddMatch(m); err != nil {
			return err
		}
		return tx.PutTry(try)
	})
	if err == nil && try.Match == m.ID {
		h.tell(nil, m)
	}
	return try.Match, err
}

// findOrAddDaily holds a guest's try for the visit, or until two more days have had theirs.
func (g *guestBook) findOrAddDaily(h *Hall, m *match.Match) (id string, err error) {
	if last := len(g.dailies) - 1; last >= 0 && g.dailies[last].match.Load().Daily == m.Daily {
		return g.dailies[last].id, nil
	}
	r, err := h.rooms.open(m.ID, m)
	if err != nil {
		return "", err
	}
	if g.dailies = append(g.dailies, r); len(g.dailies) > 2 {
		g.dailies[0].release()
		g.dailies = g.dailies[1:]
	}
	return m.ID, nil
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
	return fault.Refuse(fault.Forbidden, "That match has today's dice. Play your own first, with daily, or come back tomorrow.")
}
