package match

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
)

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
	// HandMoved says that a person made a move in a tournament's match, whoever made the others.
	HandMoved bool
	// Linked says that a link gave this game against the computer to its present player.
	Linked bool
	// Host may start a waiting table.
	Host bool
	// Declined is a no to a rematch of this match.
	Declined bool
	// Coached keeps the match off the boards.
	Coached bool
	// Invited keeps the seat of a rematch or a challenge for someone who has yet to accept.
	Invited bool
	// EarlierWins counts the seat's wins in the matches of which this is a rematch.
	EarlierWins int
	// Rating is the player's after a rated match, and RatingChange what the match made of it.
	Rating, RatingChange int
	// Decisions counts the real ones of a match that was judged at its end, and Cost is what they gave up.
	Decisions int
	Cost      float64
	// Choice is the secret answer to the open decision.
	Choice engine.Action
	// Misses counts the deadlines missed in a row.
	Misses int
}

// Free says that nobody has the seat.
func (s Seat) Free() bool { return s.Name == "" }

// Person says that the seat is a person's, or their bot's.
func (s Seat) Person() bool { return !s.Free() && s.Level == "" }

// Seated says that a person has sat down.
func (s Seat) Seated() bool { return s.Person() && !s.Invited }

func (s Seat) kind() record.Kind {
	switch {
	case s.Level != "":
		return record.Computer
	case s.Bot:
		return record.Bot
	}
	return record.Human
}

// Owner is who holds a seat: a stored player, or a guest's visit.
type Owner struct{ Player, Guest string }

// Owner is who holds the seat.
func (s Seat) Owner() Owner { return Owner{s.Player, s.Guest} }

// HeldBy says whether the seat is someone's.
func (s Seat) HeldBy(o Owner) bool {
	return s.Player != "" && s.Player == o.Player || s.Guest != "" && s.Guest == o.Guest
}
