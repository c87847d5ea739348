package hall

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/match"
)

func (h *Hall) newMatch(game engine.Game, kind match.Kind, seats int, clock time.Duration) (*match.Match, error) {
	seed := h.codes.Seed()
	return match.New(h.codes.ID(), seed, game, kind, seats, clock, h.now())
}

// addTable seats the host at a new table, and stores it.
func (h *Hall) addTable(tx Tx, m *match.Match, host match.Seat) error {
	if err := m.Sit(host, h.now(), h.codes.Seed); err != nil {
		return err
	}
	return h.storeTable(tx, m)
}

// storeTable stores a new table, within its players' limits and under a code that no other has.
func (h *Hall) storeTable(tx Tx, m *match.Match) error {
	if err := h.checkTableSeats(tx, match.NewlySeated(nil, m.Seats)); err != nil {
		return err
	}
	length := codes.PublicLength
	if m.Kind == match.Private {
		length = codes.SecretLength
	}
	for {
		m.Code = h.codes.Code(length)
		if _, err := tx.MatchID(m.Code); errors.Is(err, fault.ErrMissing) {
			return tx.AddMatch(m)
		} else if err != nil {
			return err
		}
	}
}

// Arrangement is a table that the arcade sets up for stored players, who need not be online.
type Arrangement struct {
	Game engine.Game
	// Players has their ids, in seat order.
	Players []string
	Clock   time.Duration
	Private bool
	// Tournament is the code of the one that the match is part of, if any.
	Tournament string
	// Then, if set, runs in the transaction that stores the table. Its error undoes that.
	Then func(tx Tx, m *match.Match) error
}

// Arrange starts a match and its clock at once. Its players find it among their unfinished ones.
func (h *Hall) Arrange(a Arrangement) (match.Summary, error) {
	if _, err := h.config.Games.Open(a.Game.Info().ID()); err != nil {
		return match.Summary{}, err
	}
	kind := match.Public
	if a.Private {
		kind = match.Private
	}
	m, err := h.newMatch(a.Game, kind, len(a.Players), cmp.Or(a.Clock, match.DefaultClock))
	if err != nil {
		return match.Summary{}, err
	}
	m.Tournament = a.Tournament
	err = h.store.Update(func(tx Tx) error {
		for i, id := range a.Players {
			if slices.Index(a.Players, id) != i {
				return fault.Refuse(fault.Invalid, "A player cannot have two seats at a table.")
			}
			player, err := tx.Player(id)
			if err != nil {
				return fault.OrMissing(err, "There is no such player.")
			}
			m.Seats[i] = match.Seat{Player: id, Name: player.Name}
		}
		if err := m.Start(h.now()); err != nil {
			return err
		}
		if err := h.storeTable(tx, m); err != nil || a.Then == nil {
			return err
		}
		return a.Then(tx, m)
	})
	if err != nil {
		return match.Summary{}, h.report(err)
	}
	h.tell(nil, m)
	return m.Summary(match.Owner{}), nil
}
