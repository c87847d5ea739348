package inbox

import (
	"time"

	"arcade.example/arcade/internal/hall/match"
)

// maxLetters is how many are kept for one player. The oldest go first.
const maxLetters = 20

// Letter keeps what happened in a player's absence, until they have been told.
type Letter struct {
	Player string `json:"-"`
	// Kind is Result or Declined.
	Kind  Kind   `json:"kind"`
	Match string `json:"match"`
	// Code and Game outlast a table that was declined. Sender declined it, and the store fills in their Name.
	Code   string    `json:"code"`
	Game   string    `json:"game"`
	Sender string    `json:"-"`
	Name   string    `json:"name,omitempty"`
	At     time.Time `json:"at"`
}

// Reader is what an inbox reads from the store.
type Reader interface {
	// Letters lists a player's, oldest first.
	Letters(player string) ([]Letter, error)
	// Header may return fault.ErrMissing.
	Header(id string) (match.Header, error)
}

// Writer is what an inbox writes.
type Writer interface {
	// AddLetter then keeps only the newest of its player's.
	AddLetter(letter Letter, kept int) error
	DeleteLetter(player, match string) error
	// MoveLetters gives a player's letters, and those that they sent, to another.
	MoveLetters(from, to string) error
}

// Send keeps word of a table for one of its players.
func Send(tx Writer, kind Kind, m *match.Header, player, sender string, now time.Time) error {
	return tx.AddLetter(Letter{Player: player, Kind: kind, Match: m.ID, Code: m.Code, Game: m.Game.Info().Name, Sender: sender, At: now}, maxLetters)
}
