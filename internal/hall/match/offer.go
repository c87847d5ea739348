package match

import (
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
)

// Offer is why a table keeps seats for particular people.
type Offer int

// A Challenge is made to one player by name, and a Rematch to those of a finished table.
const (
	NoOffer Offer = iota
	Challenge
	Rematch
)

// Offer says what a table that has not started is an offer of.
func (h *Header) Offer() Offer {
	switch {
	case h.Status != Waiting && h.Status != Closed:
		return NoOffer
	case h.Previous != "":
		return Rematch
	case h.Status == Waiting && slices.ContainsFunc(h.Seats, func(s Seat) bool { return s.Invited }):
		return Challenge
	}
	return NoOffer
}

// DeclinedError says that these people have said no.
func (o Offer) DeclinedError(names []string) error {
	offer := "a rematch"
	if o == Challenge {
		offer = "your challenge"
	}
	return fault.Refuse(fault.Declined, "%s said no to %s.", strings.Join(names, " and "), offer)
}

const (
	// ChallengeWait is how long a challenge waits for its answer.
	ChallengeWait = 24 * time.Hour
	// slowClock is the shortest clock that may start in a player's absence, however long they have been gone.
	slowClock = time.Hour
)

// Challenge makes a new table of two seats wait for a rival.
func (m *Match) Challenge(rival Seat) {
	rival.Invited = true
	m.Seats[1] = rival
	m.Deadline = m.Created.Add(ChallengeWait)
}

// NeedsChallenger says that the challenge is too old, for its clock, to start while its maker is away.
func (h *Header) NeedsChallenger(now time.Time) bool {
	return h.Offer() == Challenge && h.Clock < slowClock && now.Sub(h.Created) > TableWait
}

// TurnAround has a challenge wait for its maker, as the other seat is about to be taken.
func (m *Match) TurnAround() {
	maker := &m.Seats[m.Host()]
	maker.Invited, maker.Host = true, false
}

// Open says that anyone may sit down.
func (h *Header) Open() bool { return h.Status == Waiting && slices.ContainsFunc(h.Seats, Seat.Free) }

// CheckRematch refuses someone who has no say in a rematch of this match.
func (h *Header) CheckRematch(who Owner) error {
	if h.Kind == Solo || h.Status != Over || h.SeatOf(who) < 0 {
		return fault.Refuse(fault.Forbidden, "A rematch is for a finished table at which you sat.")
	}
	return nil
}

// Decliners names those who have said no to a rematch, but for one seat.
func (h *Header) Decliners(except int) (names []string) {
	for i, s := range h.Seats {
		if s.Declined && i != except {
			names = append(names, s.Name)
		}
	}
	return names
}

// AllDeclined says that a seat has nobody left to ask for a rematch.
func (h *Header) AllDeclined(asker int) bool {
	for i, s := range h.Seats {
		if i != asker && s.Owner() != (Owner{}) && !s.Declined {
			return false
		}
	}
	return len(h.Decliners(asker)) > 0
}

// DeclineOffer gives up a seat in a rematch or a challenge, and closes the table if that leaves nobody to play.
func (m *Match) DeclineOffer(who Owner) error {
	if m.Status != Waiting {
		return ErrUnchanged
	}
	if err := m.Vacate(m.SeatOf(who)); err != nil {
		return err
	}
	if len(slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return !s.Person() })) < 2 {
		m.Status = Closed
	}
	return nil
}

// SeriesWins is each seat's outright wins in this match, if it is over, and in those that it is a rematch of.
func (h *Header) SeriesWins() []int {
	wins := make([]int, len(h.Seats))
	for i, s := range h.Seats {
		wins[i] = s.EarlierWins
		if slices.Equal(h.Winners, []int{i}) && !h.Void() {
			wins[i]++
		}
	}
	return wins
}
