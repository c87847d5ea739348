package protocol

import (
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
)

// Face words a match for one kind of client. The follower decides when.
type Face interface {
	// Gathering shows a table that has not started. before is nil at first.
	Gathering(view table.View, before []match.SeatView)
	// Opening introduces the match at the position from which events will follow.
	Opening(view table.View, from engine.Position, caughtUp bool)
	Event(view table.View, event engine.Event)
	// Presence says that a seat's player has dropped out or come back.
	Presence(view table.View, seat int)
	// Declined says that someone has said no to a rematch or a challenge.
	Declined(view table.View, name string)
	// Ask wants a line. again says that this decision was asked before.
	Ask(view table.View, odds *engine.Odds, again bool)
	// Idle says that the match has moved, and waits for someone else.
	Idle(view table.View)
	Over(view table.View, outcome hall.Outcome)
	Chat(line chat.Line)
	Tell(kind Kind, text string)
	// Complain reports a refusal after which the match goes on.
	Complain(err error)
}

// Person is a Face for a person. A person may ask for help or the coach, and is
// not asked for the only legal move.
type Person interface {
	Face
	// Read stands in for Parse, and may be more forgiving.
	Read(line string, controls []engine.Control, legal []engine.Action) Request
	// Explain answers a word that the follower need not act on, and says whether it did.
	Explain(view table.View, word string) (answered bool)
	// Aside returns what a line does that has nothing to do with the match, or else nil.
	// If that returns ErrElsewhere, so does Follow.
	Aside(line string, controls []engine.Control) func() error
	// News tells what has happened at other tables, and returns when to ask again, or the zero time.
	News(view table.View) time.Time
	// Withdraw takes back the question, which needs no answer now.
	Withdraw()
	// Live says that lines are typed at a terminal, and not piped in ahead.
	Live() bool
}

// Kind is the type of a line that has only a message.
type Kind string

// The kinds of message.
const (
	Announcement Kind = "announcement"
	Confirm      Kind = "confirm"
	ClockLow     Kind = "clock_low"
	offer        Kind = "offer"
	left         Kind = "left"
)
