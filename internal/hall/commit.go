package hall

import (
	"cmp"
	"errors"
	"slices"

	"arcade.example/arcade/internal/clocks"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/inbox"
	"arcade.example/arcade/internal/moderation"
)

func (r *room) commit(store Store, before, after *match.Match) error {
	h := r.hall
	switch {
	case !after.Stored():
		return nil
	case after.Status == match.Closed:
		return store.Update(func(tx Tx) error { return deleteTable(tx, before.Header) })
	case after.Status == match.Over && before.Status != match.Over:
		return r.settle(store, before, after)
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
func (r *room) settle(store Store, before, after *match.Match) error {
	h := r.hall
	absent := r.absentPlayers(after)
	settlement := ranking.Prepare(after)
	achieved := progress.Prepare(after, settlement.Analysis)
	scored := tournament.Prepare(after, settlement.Analysis)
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
		if err := social.Count(tx, playedSeats(after)); err != nil {
			return err
		}
		if err := daily.Count(tx, &after.Header); err != nil {
			return err
		}
		if err := achieved.Count(tx, h.config.Games); err != nil {
			return err
		}
		for _, player := range absent {
			if err := inbox.Send(tx, inbox.Result, &after.Header, player, "", after.Ended); err != nil {
				return err
			}
		}
		return scored.Count(tx)
	})
}

// playedSeats is a finished match's header with only the players for whom it counts.
func playedSeats(m *match.Match) *match.Header {
	header := m.Header
	header.Seats = slices.Clone(m.Seats)
	for seat := range header.Seats {
		if !m.CountsFor(seat) {
			header.Seats[seat].Player = ""
		}
	}
	return &header
}

// checkTableSeats runs in the transaction that seats these players at one more table.
func (h *Hall) checkTableSeats(tx Reader, players []string) error {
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
func (h *Hall) seatsOfActive(tx Reader, id string) ([]match.HeldSeat, error) {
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
	if moved && after.Ruling == match.RuledDaily {
		h.bus.Publish(daily.Topic)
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
	if moved && after.Tournament != "" {
		tournament.Tell(h.bus, after.Tournament)
	}
	if after.Listed() && (moved || after.Status == match.Waiting) {
		h.bus.Publish(lobbyTopic)
	}
	h.tellSeats(before, after, moved)
}

// tellSeats publishes a change to the people who sit, or sat, at a table.
func (h *Hall) tellSeats(before, after *match.Match, moved bool) {
	for i, seat := range after.Seats {
		switch person := cmp.Or(seat.Player, seat.Guest); {
		case person == "":
		case moved || after.Status == match.Waiting || before.Play.Resigned(i) != after.Play.Resigned(i):
			h.bus.Publish(seatsTopic(person))
		case before.Asks(i) != after.Asks(i) || seat.Misses > before.Seats[i].Misses:
			h.bus.Publish(turnsTopic(person))
		}
		if before != nil && before.Seats[i].Player != "" && before.Seats[i].Player != seat.Player {
			h.bus.Publish(seatsTopic(before.Seats[i].Player))
		}
	}
}

// tellClosed publishes that a table was deleted behind its room's back.
func (h *Hall) tellClosed(header match.Header) {
	before := &match.Match{Header: header}
	closed := before.Next()
	closed.Status = match.Closed
	h.bus.Deliver(matchTopic(header.ID))
	h.tell(before, closed)
}
