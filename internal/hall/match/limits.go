package match

import (
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
)

// The limits of tables.
const (
	MinClock     = 15 * time.Second
	DefaultClock = 30 * time.Second
	MaxClock     = 24 * time.Hour
	// FastClock is the longest clock for which people stay at the table.
	FastClock = time.Minute
	// MaxMisses is the number of missed deadlines in a row that resigns.
	MaxMisses = 3
	// TableWait is how long a table waits to fill, or its clock if that is longer.
	TableWait = 30 * time.Minute
	// GuestTableStay is how long a finished table with no stored player is kept.
	GuestTableStay = 10 * time.Minute
)

// The limits of one player.
const (
	// MaxTables is how many unfinished tables one player may sit at, resigned or
	// not. They may be invited to as many again.
	MaxTables = 10
	// MaxSolos is how many unfinished solo matches one player may have, under different rules or by linking.
	MaxSolos = 20
	// MaxPerPair is how many of a pair's matches count each UTC day.
	MaxPerPair = 10
)

// HeldSeat is a player's seat in an unfinished match.
type HeldSeat struct {
	Match   string
	Game    engine.ID
	Kind    Kind
	Status  Status
	Invited bool
	// Alone says that the match has no other seat.
	Alone bool
	// Daily is the date of a daily game.
	Daily string
	// SetAside says that the match has proved unreadable.
	SetAside bool
}

// PlaysAtTable says that the seat is at a table that has started.
func (s HeldSeat) PlaysAtTable() bool { return s.Kind != Solo && s.Status == Playing && !s.SetAside }

// SeatCounts is a player's seats in unfinished matches, by the limit that they count towards.
type SeatCounts struct{ Tables, Invitations, Solos int }

// CountSeats counts the seats of readable matches.
func CountSeats(held []HeldSeat) (n SeatCounts) {
	for _, seat := range held {
		switch {
		case seat.SetAside:
		case seat.Kind == Solo:
			n.Solos++
		case seat.Invited:
			n.Invitations++
		default:
			n.Tables++
		}
	}
	return n
}

// CheckMerged refuses a link that would leave one player with more than anyone may have.
func (n SeatCounts) CheckMerged() error {
	switch {
	case n.Tables > MaxTables || n.Invitations > MaxTables:
		return fault.Refuse(fault.TooMany, "Together you would have more than %d tables. Finish, leave or decline some first.", MaxTables)
	case n.Solos > MaxSolos:
		return fault.Refuse(fault.TooMany,
			"Together you would have more than %d games waiting against the computer. Finish some first.", MaxSolos)
	}
	return nil
}

// CheckRoom refuses someone who may sit at no more tables.
func (n SeatCounts) CheckRoom() error {
	if n.Tables+n.Invitations > 2*MaxTables {
		return fault.Refuse(fault.TooMany, "You have too many invitations waiting. Decline some first.")
	}
	if n.Tables < MaxTables {
		return nil
	}
	return fault.Refuse(fault.TooMany,
		"You sit at %d tables already, counting any that you resigned and that play on. Finish or leave one first.", MaxTables)
}

// NewlySeated lists the players who sit in after and did not in before.
func NewlySeated(before, after []Seat) (players []string) {
	for _, seat := range after {
		sat := func(s Seat) bool { return s.Player == seat.Player && s.Seated() }
		if seat.Player != "" && seat.Seated() && !slices.ContainsFunc(before, sat) {
			players = append(players, seat.Player)
		}
	}
	return players
}
