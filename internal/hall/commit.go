package hall

import (
	"errors"

	"arcade.example/arcade/internal/clocks"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/ranking"
)

func (h *Hall) commit(store Store, before, after *match.Match) error {
	switch {
	case !after.Stored():
		return nil
	case after.Status == match.Closed:
		return store.Update(func(tx Tx) error { return deleteTable(tx, before) })
	case after.Status == match.Over && before.Status != match.Over:
		return h.settle(store, before, after)
	}
	players := match.NewlySeated(before.Seats, after.Seats)
	if len(players) == 0 {
		return store.SaveMatch(before, after)
	}
	return store.Update(func(tx Tx) error {
		if err := h.checkTableSeats(tx, players); err != nil {
			return err
		}
		return tx.SaveMatch(before, after)
	})
}

// settle ends a match and counts its result in one transaction. The match's
// Version lets that happen only once.
func (h *Hall) settle(store Store, before, after *match.Match) error {
	settlement := ranking.Prepare(after)
	return store.Update(func(tx Tx) error {
		// A seat's player may have been linked or deleted since the match was read.
		if err := tx.CheckVersion(before.ID, before.Version); err != nil {
			return err
		}
		if err := settlement.Count(tx); err != nil {
			return err
		}
		if err := tx.SaveMatch(before, after); err != nil {
			return err
		}
		for _, hook := range h.config.OnSettle {
			if err := hook(tx, after); err != nil {
				// Not wrapped: a row that the hook misses must not pass for the match having gone.
				return errors.New("a hook refused the result: " + err.Error())
			}
		}
		return nil
	})
}

// checkTableSeats runs in the transaction that seats these players at one more table.
func (h *Hall) checkTableSeats(tx Tx, players []string) error {
	for _, player := range players {
		held, err := h.seatsOfActive(tx, player)
		if err != nil {
			return err
		}
		if err := match.CountSeats(held).CheckRoom(); err != nil {
			return err
		}
	}
	return nil
}

// seatsOfActive returns a player's seats, and refuses one who may take no more.
func (h *Hall) seatsOfActive(tx Tx, id string) ([]match.HeldSeat, error) {
	player, err := tx.Player(id)
	if errors.Is(err, fault.ErrMissing) || player.Retired {
		return nil, fault.Refuse(fault.Forbidden, "Your player has just been linked or deleted. Try again.")
	} else if err != nil {
		return nil, err
	}
	if banned, err := moderation.IsBanned(tx, id, h.now()); err != nil {
		return nil, err
	} else if banned {
		return nil, fault.Refuse(fault.Banned, "You are banned from this arcade.")
	}
	return tx.HeldSeats(id)
}

// tell publishes a committed change. before is nil for a new match.
func (h *Hall) tell(before, after *match.Match) {
	moved := before == nil || before.Status != after.Status
	if moved && h.config.OnMatch != nil && (after.Status == match.Playing || after.Status == match.Over) {
		h.config.OnMatch(after.Game.Info().Name, after.Status)
	}
	if after.Stored() {
		h.peers.Publish(matchTopic(after.ID))
	}
	if moved && after.Status == match.Over && after.CountsOnBoards() {
		h.bus.Publish(ranking.Topic)
	}
	if after.Kind == match.Solo {
		return
	}
	if after.Status == match.Closed && after.Previous != "" {
		h.tellOfferEnded(after.Previous)
	}
	if moved {
		h.bus.Publish(clocks.Topic)
	}
	if after.Listed() && (moved || after.Status == match.Waiting) {
		h.bus.Publish(lobbyTopic)
	}
	for i, seat := range after.Seats {
		if seat.Player != "" && (moved || before.Asks(i) != after.Asks(i)) {
			h.bus.Publish(seatsTopic(seat.Player))
		}
		if before != nil && before.Seats[i].Player != "" && before.Seats[i].Player != seat.Player {
			h.bus.Publish(seatsTopic(before.Seats[i].Player))
		}
	}
}
