package table

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table/stored"
)

func (s *Service) newMatch(game engine.Game, kind match.Kind, seats int, clock time.Duration) (*match.Match, error) {
	seed := s.Codes.Seed()
	return match.New(s.Codes.ID(), seed, game, kind, seats, clock, s.Now())
}

// addTable seats the host at a new table, and stores it.
func (s *Service) addTable(tx *db.Tx, m *match.Match, host match.Seat) error {
	if err := m.Sit(host, s.Now(), s.Codes.Seed); err != nil {
		return err
	}
	return s.storeTable(tx, m)
}

// storeTable stores a new table, within its players' limits and under a code that no other has.
func (s *Service) storeTable(tx *db.Tx, m *match.Match) error {
	if err := s.CheckRoomFor(tx, match.NewlySeated(nil, m.Seats)...); err != nil {
		return err
	}
	length := codes.PublicLength
	if m.Kind == match.Private {
		length = codes.SecretLength
	}
	for {
		m.Code = s.Codes.Code(length)
		if _, err := stored.MatchID(tx, m.Code); errors.Is(err, fault.ErrMissing) {
			return stored.Add(tx, m)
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
	Then func(tx *db.Tx, m *match.Match) error
}

// Arrange starts a match and its clock at once. Its players find it among their unfinished ones.
func (s *Service) Arrange(a Arrangement) (match.Summary, error) {
	if _, err := s.Games.Open(a.Game.Info().ID()); err != nil {
		return match.Summary{}, err
	}
	m, err := s.newMatch(a.Game, kindOf(a.Private), len(a.Players), cmp.Or(a.Clock, match.DefaultClock))
	if err != nil {
		return match.Summary{}, err
	}
	m.Tournament = a.Tournament
	err = s.DB.Update(func(tx *db.Tx) error {
		for i, id := range a.Players {
			if slices.Index(a.Players, id) != i {
				return fault.Refuse(fault.Invalid, "A player cannot have two seats at a table.")
			}
			player, err := account.ByID(tx, id)
			if err != nil {
				return fault.OrMissing(err, "There is no such player.")
			}
			m.Seats[i] = match.Seat{Player: id, Name: player.Name}
		}
		if err := m.Start(s.Now()); err != nil {
			return err
		}
		if err := s.storeTable(tx, m); err != nil || a.Then == nil {
			return err
		}
		return a.Then(tx, m)
	})
	if err != nil {
		return match.Summary{}, s.Report(err)
	}
	s.Tell(nil, m)
	return m.Summary(match.Owner{}), nil
}

// CheckRoomFor refuses players who may not sit at one more table. It runs in the transaction that seats them.
func (s *Service) CheckRoomFor(r db.Reader, players ...string) error {
	for _, player := range players {
		held, err := s.activeSeats(r, player)
		if err != nil {
			return err
		}
		if err := match.CountSeats(held).CheckRoom(); err != nil {
			return err
		}
	}
	return nil
}

// activeSeats returns a player's seats, and refuses one who may take no more.
func (s *Service) activeSeats(r db.Reader, player string) ([]match.HeldSeat, error) {
	if err := s.Registry().CheckActive(r, player); err != nil {
		return nil, err
	}
	return s.Stored.HeldSeats(r, player)
}
