package chat

import "time"

// What is kept.
const (
	// Life is how long a line is kept.
	Life = 48 * time.Hour
	// keptByChannel and keptByPlayer are the most lines of one channel, and of one player in all of them.
	keptByChannel = 30
	keptByPlayer  = 200
)

// Channel is where a line is said.
type Channel string

// Lobby is the channel that everyone shares.
const Lobby Channel = "lobby"

// TableOf is the players' channel, which a match shares with its rematches.
func TableOf(series string) Channel { return Channel("table/" + series) }

// SpectatorsOf is the channel of those who watch, which the players do not hear.
func SpectatorsOf(series string) Channel { return Channel("spectators/" + series) }

// Line is one thing that somebody said.
type Line struct {
	// ID rises from line to line, in all channels together.
	ID      int64   `json:"-"`
	Channel Channel `json:"-"`
	// Player is empty for a guest.
	Player string    `json:"-"`
	Name   string    `json:"name"`
	Text   string    `json:"text"`
	At     time.Time `json:"at"`
	// Spectator is set by a Talk, on a line that the players have not heard.
	Spectator bool `json:"spectator,omitempty"`
}

// Reader is what chat reads from the store. Lines come oldest first, under their players' present names.
type Reader interface {
	Lines(channel Channel) ([]Line, error)
	LinesBy(player string) ([]Line, error)
	// OldestLine is when it was said, or the zero time if there is none.
	OldestLine() (time.Time, error)
}

// Writer is what chat writes.
type Writer interface {
	// AddLine gives the line its ID, and then keeps only so many of its channel's and its player's.
	AddLine(line Line, byChannel, byPlayer int) error
	// EraseLines deletes a player's lines, and returns the channel of each.
	EraseLines(player string) ([]Channel, error)
	// ExpireLines deletes some lines that were said by a time, and returns the channel of each.
	ExpireLines(by time.Time, limit int) ([]Channel, error)
	MoveLines(from, to string) error
}

// Update runs change in a transaction.
type Update func(change func(Writer) error) error
