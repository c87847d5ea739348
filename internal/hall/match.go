package hall

import (
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/engine/record"
)

// Kind says who may sit in a match.
type Kind string

// A Solo match is against the computer. The rest are tables; a Quick one lasts
// only while its first player waits at it.
const (
	Solo    Kind = "solo"
	Public  Kind = "public"
	Private Kind = "private"
	Quick   Kind = "quick"
)

// Status is how far a match has come.
type Status string

// Closed is never stored: it is what viewers see of a match that was deleted.
const (
	Waiting Status = "waiting"
	Playing Status = "playing"
	Over    Status = "over"
	Closed  Status = "closed"
)

// Header is a match without its dice and steps. Times are kept to the millisecond.
type Header struct {
	ID string
	// Code is unique, and empty for a solo match.
	Code   string
	Game   engine.Game
	Kind   Kind
	Status Status
	// Seats keeps its length, but is filled and reordered until play starts.
	Seats []Seat
	// Clock is the time for each decision; zero in a solo match.
	Clock time.Duration
	// Deadline ends the open decision, or else the match's stay in the store. It may be zero.
	Deadline time.Time
	Created  time.Time
	// Ended, Scores and Winners are set once the match is over.
	Ended   time.Time
	Scores  []int
	Winners []int
	// Previous and Rematch are the codes of the tables before and after this one.
	Previous string
	Rematch  string
	Version  int64
}

// Match is a stored match. Once shared it is never changed, only replaced.
type Match struct {
	Header
	Seed dice.Seed
	Play engine.Match
}

// Seat is a place in a match. It is free while it has no Name.
type Seat struct {
	// At most one of Player, Guest (a visit's id) and Level is set.
	Player string
	Guest  string
	Level  engine.Level
	Name   string
	Bot    bool
	// ByHand says that a person, not a program, sat down at this table.
	ByHand bool
	// Coached keeps the match off the boards.
	Coached bool
	// Invited keeps a rematch's seat for someone who has yet to accept.
	Invited bool
	// Choice is the secret answer to the open decision.
	Choice engine.Action
	// Misses counts the deadlines missed in a row.
	Misses int
}

func (s Seat) free() bool { return s.Name == "" }

func (s Seat) person() bool { return !s.free() && s.Level == "" }

func (s Seat) kind() record.Kind {
	switch {
	case s.Level != "":
		return record.Computer
	case s.Bot:
		return record.Bot
	}
	return record.Human
}

// owner is who holds a seat: a stored player or a guest's visit.
type owner struct{ player, guest string }

func (s Seat) heldBy(o owner) bool {
	return s.Player != "" && s.Player == o.player || s.Guest != "" && s.Guest == o.guest
}

// seatOf returns the owner's seat, or -1.
func (h *Header) seatOf(o owner) int {
	return slices.IndexFunc(h.Seats, func(s Seat) bool { return s.heldBy(o) })
}

func (h *Header) hasPlayer() bool {
	return slices.ContainsFunc(h.Seats, func(s Seat) bool { return s.Player != "" })
}

// stored is false for a guest's solo match, which lives only as long as the visit.
func (h *Header) stored() bool { return h.Kind != Solo || h.hasPlayer() }

func (h *Header) listed() bool { return h.Kind == Public || h.Kind == Quick }

// next returns a copy to change and save.
func (m *Match) next() *Match {
	next := *m
	next.Seats = slices.Clone(m.Seats)
	next.Version++
	return &next
}

// asks says whether the match is waiting for a seat to choose.
func (m *Match) asks(seat int) bool {
	return m.Status == Playing && seat >= 0 && m.Seats[seat].Choice == "" && len(m.Play.Position().Legal(seat)) > 0
}

// record returns the log that anyone may see.
func (m *Match) record() record.Record {
	info := m.Game.Info()
	r := record.Record{
		Format: record.Format, Match: m.ID, Game: info.Name, Rules: info.Rules,
		Commitment: m.Seed.Commitment(), Steps: []engine.Step{}, Scores: m.Play.Position().Scores(),
	}
	for _, seat := range m.Seats {
		r.Seats = append(r.Seats, record.Seat{Name: seat.Name, Kind: seat.kind(), Level: seat.Level})
	}
	for _, event := range m.Play.Events(0) {
		r.Steps = append(r.Steps, event.Steps...)
	}
	if winners, over := m.Play.Position().Result(); over {
		r.Seed, r.Winners = m.Seed.String(), winners
	}
	return r
}
