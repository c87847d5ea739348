package hall

import (
	"cmp"
	"errors"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// Solo plays the computer. It resumes the unfinished match of that game if
// there is one, whatever its level, so that a loss cannot be dodged. An empty
// level is Classic for a new match.
func (t Tables) Solo(game engine.Game, level engine.Level) (*Handle, error) {
	if info := game.Info(); level != "" && !slices.Contains(info.Levels(), level) {
		return nil, fault.Refuse(fault.Invalid, "The computer has no such level in %s.", info.Title)
	}
	return t.openSolo(game, level, false)
}

// Alone is Solo with one seat, for a game that allows it.
func (t Tables) Alone(game engine.Game) (*Handle, error) {
	if info := game.Info(); !info.Alone {
		return nil, fault.Refuse(fault.Invalid, "%s needs an opponent.", info.Title)
	}
	return t.openSolo(game, "", true)
}

func (t Tables) openSolo(game engine.Game, level engine.Level, alone bool) (*Handle, error) {
	handle, err := t.solo(game, level, alone)
	// Each such failure sets one more match aside.
	for tries := 0; errors.Is(err, fault.ErrUnreadable) && tries < match.MaxSolos; tries++ {
		handle, err = t.solo(game, level, alone)
	}
	return handle, t.hall.report(err)
}

func (t Tables) solo(game engine.Game, level engine.Level, alone bool) (*Handle, error) {
	h := t.hall
	id, fresh, err := t.findOrAddSolo(game, cmp.Or(level, engine.Classic), alone)
	if err != nil {
		return nil, err
	}
	var r *room
	if fresh != nil {
		t.visit.store.meter.Charge(matchCost)
		h.tell(nil, fresh)
		r, err = h.rooms.open(id, fresh)
	} else {
		r, err = h.rooms.reread(id)
	}
	if err != nil {
		return nil, err
	}
	// Until the first move nothing is at stake, so the level may still change.
	err = r.change(t.visit.store, func(m *match.Match) error {
		if level == "" || m.Play.Len() > 0 || m.Seats[1].Level == level {
			return match.ErrUnchanged
		}
		m.Seats[1].Level = level
		return nil
	})
	if err != nil {
		r.release()
		return nil, err
	}
	handle := t.visit.open(r, false)
	handle.wanted = level
	return handle, nil
}

// findOrAddSolo returns the match to play, and the match itself if it is new.
func (t Tables) findOrAddSolo(game engine.Game, level engine.Level, alone bool) (id string, fresh *match.Match, err error) {
	h := t.hall
	// A match under an earlier version of the rules is still the one to finish.
	wanted := game.Info().ID()
	choose := func(held []match.HeldSeat, me match.Seat) error {
		at := slices.IndexFunc(held, func(s match.HeldSeat) bool {
			return s.Kind == match.Solo && s.Game.Name == wanted.Name && s.Game.Options == wanted.Options && s.Alone == alone && s.Daily == "" && !s.SetAside
		})
		if at >= 0 {
			id = held[at].Match
			return nil
		}
		if match.CountSeats(held).Solos >= match.MaxSolos {
			return fault.Refuse(fault.TooMany, "You have %d unfinished games already. Finish or resign one first.", match.MaxSolos)
		}
		seats := 2
		if alone {
			seats = 1
		}
		if fresh, err = h.newMatch(game, match.Solo, seats, 0); err != nil {
			return err
		}
		// The seat becomes a bot's by a bot's move, not by a look.
		me.Bot = false
		id, fresh.Seats = fresh.ID, []match.Seat{me, fresh.Computer(level)}[:seats]
		return fresh.Start(h.now())
	}
	me, err := t.seat()
	if err != nil {
		return "", nil, err
	}
	if t.visit.Account.Guest() {
		err = choose(t.visit.guest.held(), me)
		return id, fresh, err
	}
	err = t.visit.store.Update(func(tx Tx) error {
		held, err := h.seatsOfActive(tx, me.Player)
		if err != nil {
			return err
		}
		if err := choose(held, me); err != nil || fresh == nil {
			return err
		}
		return tx.AddMatch(fresh)
	})
	return id, fresh, err
}
