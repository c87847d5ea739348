package match

import (
	"slices"
	"strings"

	"arcade.example/arcade/internal/fault"
)

// CheckRematch refuses someone who has no say in a rematch of this match.
func (h *Header) CheckRematch(who Owner) error {
	if h.Kind == Solo || h.Status != Over || h.SeatOf(who) < 0 {
		return fault.Refuse(fault.Forbidden, "A rematch is for a finished table at which you sat.")
	}
	return nil
}

// DeclinedError says that these people want no rematch, or else no challenge.
func DeclinedError(names []string, challenge bool) error {
	offer := "a rematch"
	if challenge {
		offer = "your challenge"
	}
	return fault.Refuse(fault.Declined, "%s said no to %s.", strings.Join(names, " and "), offer)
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
