package hall

import (
	"errors"
	"fmt"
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
	// Ended, Scores, Winners, Resignations and Ruling are set once the match is over.
	Ended        time.Time
	Scores       []int
	Winners      []int
	Resignations []engine.Step
	Ruling       Ruling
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
	// ByHand says that a person, not a program, began to play this seat.
	ByHand bool
	// AutoOnly says that no move of the seat's was its player's own: line mode made them.
	AutoOnly bool
	// Host may start a waiting table.
	Host bool
	// Declined is a no to a rematch of this match.
	Declined bool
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

// seated says that a person has sat down.
func (s Seat) seated() bool { return s.person() && !s.Invited }

func (s Seat) owner() owner { return owner{s.Player, s.Guest} }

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

// Check says what is wrong with a header that the hall cannot have made.
func (h *Header) Check() error {
	seats := len(h.Seats)
	noSeat := func(seat int) bool { return seat < 0 || seat >= seats }
	switch {
	case !slices.Contains([]Kind{Solo, Public, Private, Quick}, h.Kind):
		return fmt.Errorf("no match is of the kind %.20q", h.Kind)
	case !slices.Contains([]Status{Waiting, Playing, Over}, h.Status):
		return fmt.Errorf("no match has the status %.20q", h.Status)
	case seats < engine.MinSeats || seats > engine.MaxSeats:
		return fmt.Errorf("it has %d seats", seats)
	case h.Status == Over && len(h.Scores) != seats, slices.ContainsFunc(h.Winners, noSeat),
		slices.ContainsFunc(h.Resignations, func(s engine.Step) bool { return noSeat(s.Seat) }):
		return errors.New("its result does not fit its seats")
	case slices.ContainsFunc(h.Seats, func(s Seat) bool { return s.Level != "" && !slices.Contains(engine.Levels(), s.Level) }):
		return errors.New("a computer in it has a level that this release lacks")
	case h.Status != Over && !h.Deadline.IsZero() && h.Clock <= 0:
		return errors.New("it has a deadline but no clock")
	}
	return nil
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

// needsPresence says that a seat is kept only while its person waits at it, so
// that nobody's short clock starts in their absence.
func (h *Header) needsPresence() bool {
	return h.Status == Waiting && (h.Kind == Quick || h.Previous != "" && h.Clock <= fastClock)
}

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

// steps is the whole log.
func (m *Match) steps() []engine.Step {
	steps := []engine.Step{}
	for _, event := range m.Play.Events(0) {
		steps = append(steps, event.Steps...)
	}
	return steps
}

// hasMoved says whether a seat has made a game move that was not the clock's.
func (m *Match) hasMoved(seat int) bool {
	return slices.ContainsFunc(m.steps(), func(s engine.Step) bool {
		return s.Seat == seat && !s.Timeout && s.Action != engine.Cut && s.Action != engine.Resign
	})
}

// record returns the log that anyone may see.
func (m *Match) record() record.Record {
	info := m.Game.Info()
	r := record.Record{
		Format: record.Format, Match: m.ID, Game: info.Name, Rules: info.Rules, Options: info.HouseRules(),
		Commitment: m.Seed.Commitment(), Steps: m.steps(), Scores: m.Play.Position().Scores(),
	}
	for _, seat := range m.Seats {
		r.Seats = append(r.Seats, record.Seat{Name: seat.Name, Kind: seat.kind(), Level: seat.Level})
	}
	if winners, over := m.Play.Position().Result(); over {
		r.Seed, r.Winners = m.Seed.String(), winners
	}
	return r
}
