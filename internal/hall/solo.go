package hall

import (
	"cmp"
	"errors"
	"slices"

	"arcade.example/arcade/engine"
)

// Solo plays the computer. It resumes the unfinished match of that game if
// there is one, whatever its level, so that a loss cannot be dodged. An empty
// level is Classic for a new match.
func (v *Visit) Solo(game engine.Game, level engine.Level) (*Handle, error) {
	if info := game.Info(); level != "" && !slices.Contains(info.Levels(), level) {
		return nil, refuse(Invalid, "The computer has no such level in %s.", info.Title)
	}
	handle, err := v.solo(game, level)
	// Each such failure sets one more match aside.
	for tries := 0; errors.Is(err, ErrUnreadable) && tries < maxSolos; tries++ {
		handle, err = v.solo(game, level)
	}
	return handle, v.hall.safe(err)
}

func (v *Visit) solo(game engine.Game, level engine.Level) (*Handle, error) {
	h := v.hall
	id, fresh, err := v.findOrAddSolo(game, cmp.Or(level, engine.Classic))
	if err != nil {
		return nil, err
	}
	var r *room
	if fresh != nil {
		v.store.meter.Charge(matchCost)
		h.tell(nil, fresh)
		r, err = h.room(id, fresh)
	} else {
		r, err = h.reread(id)
	}
	if err != nil {
		return nil, err
	}
	// Until the first move nothing is at stake, so the level may still change.
	err = r.change(v.store, func(m *Match) error {
		if level == "" || m.Play.Len() > 0 || m.Seats[1].Level == level {
			return errUnchanged
		}
		m.Seats[1].Level = level
		return nil
	})
	if err != nil {
		r.release()
		return nil, err
	}
	handle := v.open(r, false)
	handle.wanted = level
	return handle, nil
}

// findOrAddSolo returns the match to play, and the match itself if it is new.
func (v *Visit) findOrAddSolo(game engine.Game, level engine.Level) (id string, fresh *Match, err error) {
	h := v.hall
	// A match under an earlier version of the rules is still the one to finish.
	wanted := game.Info().ID()
	choose := func(held []HeldSeat, me Seat) error {
		at := slices.IndexFunc(held, func(s HeldSeat) bool {
			return s.Kind == Solo && s.Game.Name == wanted.Name && s.Game.Options == wanted.Options && !s.SetAside
		})
		if at >= 0 {
			id = held[at].Match
			return nil
		}
		if fresh, err = h.newMatch(game, Solo, 2, 0); err != nil {
			return err
		}
		// The seat becomes a bot's by a bot's move, not by a look.
		me.Bot = false
		id, fresh.Seats = fresh.ID, []Seat{me, fresh.computer(level)}
		return h.startIfFull(fresh, h.now())
	}
	me, err := v.seat()
	if err != nil {
		return "", nil, err
	}
	if v.Guest() {
		var held []HeldSeat
		for _, m := range headers(v.reckon().unfinished) {
			held = append(held, HeldSeat{Match: m.ID, Game: m.Game.Info().ID(), Kind: m.Kind})
		}
		err = choose(held, me)
		return id, fresh, err
	}
	err = v.store.Update(func(tx Tx) error {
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

// Resume opens one of the visit's matches by its id, as Unfinished lists them.
func (v *Visit) Resume(id string) (*Handle, error) {
	r, err := v.hall.reread(tidyID(id))
	if err == nil && r.match.Load().seatOf(v.owner()) < 0 {
		r.release()
		err = ErrMissing
	}
	if err == nil {
		var handle *Handle
		if handle, err = v.takeSeat(r); err == nil {
			return handle, nil
		}
	}
	if errors.Is(err, ErrMissing) {
		return nil, refuse(NotFound, "You have no seat in that match.")
	}
	return nil, v.hall.safe(err)
}
