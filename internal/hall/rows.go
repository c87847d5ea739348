package hall

import (
	"cmp"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/rating"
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
	// Retired marks a player who is being merged into Heir, or deleted if there is none.
	Retired bool   `json:"-"`
	Heir    string `json:"-"`
}

// Prefs is what a player has chosen. The zero value is the default.
type Prefs struct {
	NoAnimation bool `json:"no_animation"`
	Bell        bool `json:"bell"`
	// ASCII is for a terminal that draws other characters wrongly.
	ASCII bool `json:"ascii,omitempty"`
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

// TallyKey says which matches a tally counts.
type TallyKey struct {
	Player string `json:"-"`
	Game   string `json:"game"`
	Bot    bool   `json:"bot"`
	// Scope is an opponent, as in "vs/easy", or a board's period, as in "board/2026-W52".
	Scope string `json:"scope"`
}

// Tally is a running count of results.
type Tally struct {
	TallyKey
	Played int `json:"played"`
	Wins   int `json:"wins"`
	// Conceded counts the matches that an opponent won, shared wins too.
	Conceded int `json:"conceded"`
	// Rated counts the matches that changed a rating.
	Rated int `json:"rated"`
	// Judged counts the matches that Decisions and Cost come from.
	Judged    int     `json:"judged"`
	Decisions int     `json:"decisions"`
	Cost      float64 `json:"cost"`
}

// Rating is a player's strength at one game, as a person or as a bot.
type Rating struct {
	Player string
	Game   string
	Bot    bool
	rating.Rating
	Updated time.Time
}

// Pair is how many matches two players have had on a UTC day. A player's matches
// with guests, who cannot be told apart, are a pair of that player twice.
type Pair struct {
	A, B, Day string
	Games     int
}

// HeldSeat is a player's seat in an unfinished match.
type HeldSeat struct {
	Match   string
	Game    engine.ID
	Kind    Kind
	Invited bool
	// SetAside says that the match has proved unreadable.
	SetAside bool
}

// Ending is when a match ended.
type Ending struct {
	Match string
	At    time.Time
}

// Standing is a row of a board. The store fills in Name and Rank, which is one
// more than the number of rows with a higher score.
type Standing struct {
	Board  string
	Player string
	Name   string
	Rank   int
	Score  int64
	Played int
	Wins   int
}

// BanKind says what a ban's target is.
type BanKind string

// A ban's target is a player's id, or an address range such as 192.0.2.7/32.
const (
	BanPlayer  BanKind = "player"
	BanAddress BanKind = "address"
)

// Ban keeps someone out. Kind and Target identify it.
type Ban struct {
	Kind   BanKind `json:"kind"`
	Target string  `json:"target"`
	// Name is what the player was called when banned.
	Name    string    `json:"name,omitempty"`
	Reason  string    `json:"reason"`
	Created time.Time `json:"created"`
	// Until is zero for a ban with no end.
	Until time.Time `json:"until,omitzero"`
}

// AuditEntry is one thing that an admin did.
type AuditEntry struct {
	ID int64     `json:"id"`
	At time.Time `json:"at"`
	// Admin is the fingerprint of the key that did it.
	Admin  string `json:"admin"`
	Action string `json:"action"`
	Target string `json:"target,omitempty"`
	// Name is what the target was called then.
	Name   string `json:"name,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Deadline is when a match next needs the clock.
type Deadline struct {
	Match string
	At    time.Time
}

// Totals is the size of the arcade.
type Totals struct {
	Players int `json:"players"`
	Matches int `json:"matches"`
}

// Presence is one visit, as the other players and nodes know it.
type Presence struct {
	Visit string `json:"visit"`
	// Player is empty for a guest, and for a key that has stored nothing yet.
	Player string `json:"player,omitempty"`
	Name   string `json:"name"`
	// nameKey is known on the visit's own node only.
	nameKey     string
	Fingerprint string `json:"fingerprint,omitempty"`
	Address     string `json:"address"`
	// Match is the table that the visit has open, if any.
	Match string    `json:"match,omitempty"`
	Since time.Time `json:"since"`
}

// Person is the same for all the visits of one player or key.
func (p Presence) Person() string { return cmp.Or(p.Player, p.Fingerprint, p.Visit) }

// Headcount is a number of people, and of their visits.
type Headcount struct{ People, Visits int }
