package hall

import (
	"errors"
	"slices"
)

// seatCounts is a player's seats in unfinished matches, by the limit that they count towards.
type seatCounts struct{ tables, invitations, solos int }

func countSeats(held []HeldSeat) (n seatCounts) {
	for _, seat := range held {
		switch {
		case seat.SetAside:
		case seat.Kind == Solo:
			n.solos++
		case seat.Invited:
			n.invitations++
		default:
			n.tables++
		}
	}
	return n
}

// checkMerged refuses a link that would leave one player with more than anyone may have.
func (n seatCounts) checkMerged() error {
	switch {
	case n.tables > MaxTables || n.invitations > MaxTables:
		return refuse(TooMany, "Together you would have more than %d tables. Finish, leave or decline some first.", MaxTables)
	case n.solos > maxSolos:
		return refuse(TooMany, "Together you would have more than %d games waiting against the computer. Finish some first.", maxSolos)
	}
	return nil
}

func tooManyTables() error {
	return refuse(TooMany, "You sit at %d tables already, counting any that you resigned and that play on. Finish or leave one first.", MaxTables)
}

// newlySeated lists the players who sit in after and did not in before.
func newlySeated(before, after []Seat) (players []string) {
	for _, seat := range after {
		sat := func(s Seat) bool { return s.Player == seat.Player && s.seated() }
		if seat.Player != "" && seat.seated() && !slices.ContainsFunc(before, sat) {
			players = append(players, seat.Player)
		}
	}
	return players
}

// checkTableSeats runs in the transaction that seats these players at one more table.
func (h *Hall) checkTableSeats(tx Tx, players []string) error {
	for _, player := range players {
		held, err := h.seatsOfActive(tx, player)
		if err != nil {
			return err
		}
		if countSeats(held).tables >= MaxTables {
			return tooManyTables()
		}
	}
	return nil
}

// seatsOfActive returns a player's seats, and refuses one who may take no more.
func (h *Hall) seatsOfActive(tx Tx, id string) ([]HeldSeat, error) {
	player, err := tx.Player(id)
	if errors.Is(err, ErrMissing) || player.Retired {
		return nil, refuse(Forbidden, "Your player has just been linked or deleted. Try again.")
	} else if err != nil {
		return nil, err
	}
	if banned, err := h.banned(tx, id); err != nil {
		return nil, err
	} else if banned {
		return nil, refuse(Banned, "You are banned from this arcade.")
	}
	return tx.HeldSeats(id)
}
