package account

import (
	"time"

	"arcade.example/arcade/internal/fault"
)

// Player is a person, who has one or more keys.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// NameKey is the same for names that look alike, and is unique.
	NameKey string    `json:"-"`
	Created time.Time `json:"created"`
	Prefs   Prefs     `json:"preferences"`
	// Hidden keeps the player off the boards.
	Hidden bool `json:"hidden"`
	// MutedUntil is when the player may chat again. It is zero for one who was never muted.
	MutedUntil time.Time   `json:"muted_until,omitzero"`
	Roster     RosterState `json:"roster,omitempty"`
	// Retired marks a player who is being merged into Heir, or deleted if there is none.
	Retired bool   `json:"-"`
	Heir    string `json:"-"`
}

// CheckUnmuted refuses a player whom an admin has muted.
func (p Player) CheckUnmuted(now time.Time) error {
	switch {
	case !now.Before(p.MutedUntil):
		return nil
	case p.MutedUntil.Equal(Forever()):
		return fault.Refuse(fault.Muted, "An admin has muted you.")
	}
	return fault.Refuse(fault.Muted, "An admin has muted you until %s.", p.MutedUntil.UTC().Format("2006-01-02 15:04 UTC"))
}

// Forever is the end of a mute that has none.
func Forever() time.Time { return time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC) }

// Prefs is what a player has chosen. The zero value is the default.
type Prefs struct {
	NoAnimation bool `json:"no_animation"`
	Bell        bool `json:"bell"`
	// ASCII is for a terminal that draws other characters wrongly.
	ASCII  bool `json:"ascii,omitempty"`
	NoChat bool `json:"no_chat,omitempty"`
}

// Key is an SSH key that belongs to a player.
type Key struct {
	Fingerprint string    `json:"fingerprint"`
	Player      string    `json:"-"`
	Added       time.Time `json:"added"`
}

// Link is a player's open offer to add a key.
type Link struct {
	CodeHash string
	Player   string
	Expires  time.Time
}

// Reader is what accounts read from the store. A method that returns one row may return fault.ErrMissing.
type Reader interface {
	Player(id string) (Player, error)
	PlayerByKey(fingerprint string) (Player, error)
	PlayerByName(nameKey string) (Player, error)
	// FindPlayers lists, newest first, those with text in their name or in a
	// fingerprint. Letter case is ignored, and no character is a wildcard.
	FindPlayers(text string, limit int) ([]Player, error)
	Retired() ([]Player, error)
	// Namesakes lists all whose names have a key: a roster may have several.
	Namesakes(nameKey string) ([]Player, error)
	ListedPlayers() ([]Player, error)
	// HasHistory says that the player has a result, a match, a tournament or a line of chat.
	HasHistory(player string) (bool, error)
	// IsBlocked says that anybody has blocked the player.
	IsBlocked(player string) (bool, error)
	// Keys lists a player's keys, oldest first.
	Keys(player string) ([]Key, error)
	Link(codeHash string) (Link, error)
}

// Writer is what accounts write. A Put adds or replaces, and a Delete of what is not there does nothing.
type Writer interface {
	PutPlayer(player Player) error
	// DeletePlayer also deletes the player's keys, link and ratings. No seat or standing may still refer to them.
	DeletePlayer(id string) error
	// PutKey moves a fingerprint that another player has.
	PutKey(key Key) error
	DeleteKey(fingerprint string) error
	// PutLink replaces the player's earlier link.
	PutLink(link Link) error
	DeleteLink(player string) error
	// SetTwinKey has a player found by a name key that is another's, until they are renamed.
	SetTwinKey(player, nameKey string) error
	// DeleteInviteOf deletes the invitation that a key has used.
	DeleteInviteOf(fingerprint string) error
	// MoveBlocksAgainst and CopyBlocksAgainst have all who block one player block another, instead or too.
	MoveBlocksAgainst(from, to string) error
	CopyBlocksAgainst(from, to string) error
}

// Checks is Reader, and what the rest of the arcade must agree to.
type Checks interface {
	Reader
	// CheckUnbanned refuses a player who is banned.
	CheckUnbanned(player Player) error
	// CheckMerge refuses two players whose rows cannot become one's, and counts the first one's matches.
	CheckMerge(from, into Player) (matches int, err error)
}

// Belongings is all that the rest of the arcade keeps under a player's id. A
// feature that stores such rows joins in here, and linking and deleting cover it.
type Belongings interface {
	Checks
	// Merge moves the rows that are in use. Limits keep those few.
	Merge(from, into string) error
	// Refresh follows a change to whether a player is Hidden or Retired.
	Refresh(player string) error
	// ClearSome gives a batch of a retired player's rows to their heir, or deletes it.
	ClearSome(player Player) (more bool, err error)
}

// Tx is one transaction.
type Tx interface {
	Writer
	Belongings
}

// Update runs change in a transaction, with no other running on any node.
type Update func(change func(Tx) error) error
