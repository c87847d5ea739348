package match

import (
	"slices"
	"time"
)

const (
	// ChallengeWait is how long a challenge waits for its answer.
	ChallengeWait = 24 * time.Hour
	// slowClock is the shortest clock that may start in a player's absence, however long they have been gone.
	slowClock = time.Hour
)

// IsChallenge says that the table waits for one person who was asked for by name.
func (h *Header) IsChallenge() bool {
	return h.Status == Waiting && h.Previous == "" && slices.ContainsFunc(h.Seats, func(s Seat) bool { return s.Invited })
}

// Challenge makes a new table of two seats wait for a rival.
func (m *Match) Challenge(rival Seat) {
	rival.Invited = true
	m.Seats[1], m.Deadline = rival, m.Created.Add(ChallengeWait)
}

// NeedsChallenger says that the challenge is too old, for its clock, to start while its maker is away.
func (h *Header) NeedsChallenger(now time.Time) bool {
	return h.IsChallenge() && h.Clock < slowClock && now.Sub(h.Created) > TableWait
}

// TurnAround has a challenge wait for its maker, as the other seat is about to be taken.
func (m *Match) TurnAround() {
	maker := &m.Seats[m.Host()]
	maker.Invited, maker.Host = true, false
}

// Open says that anyone may sit down.
func (h *Header) Open() bool { return h.Status == Waiting && slices.ContainsFunc(h.Seats, Seat.Free) }
