package hall

import (
	"time"

	"arcade.example/arcade/internal/clocks"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/inbox"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/prune"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/results"
)

// Store keeps the arcade. A write is durable when it returns. Every call has
// the store's own time limit: a player who leaves must not abandon a commit.
type Store interface {
	Reader
	// SaveMatch is Tx.SaveMatch alone, and may run beside other writes.
	SaveMatch(before, after *match.Match) error
	// Update runs change once, all or nothing, with no other Update running on
	// any node. It returns change's error unwrapped.
	Update(change func(Tx) error) error
	// Size is the database's, in bytes.
	Size() (int64, error)
}

// Reader is the store's queries: each part's own, and those for matches. One that
// returns a single row may return fault.ErrMissing. Lists leave out the matches
// that have proved unreadable, unless they say otherwise.
type Reader interface {
	moderation.Reader
	ranking.Reader
	tournament.Reader
	results.Store
	clocks.Reader
	social.Reader
	chat.Reader
	inbox.Reader
	daily.Reader
	progress.Reader

	// Match replays a stored match, which is too slow for a transaction: use Header there.
	// In both, a seat that has a Player carries that player's present name.
	Match(id string) (*match.Match, error)
	MatchID(code string) (string, error)
	// Unfinished lists the waiting and playing matches with a seat for the player, oldest first.
	Unfinished(player string) ([]match.Header, error)
	// History lists a player's finished matches, the last to end first.
	History(player string, limit int) ([]match.Header, error)
	// HeldSeats and Finished name the matches of Unfinished and History, unreadable
	// ones too. Finished starts after an earlier page's last, or else at the latest.
	HeldSeats(player string) ([]match.HeldSeat, error)
	Finished(player string, after match.Ending, limit int) ([]match.Ending, error)
	// Tables lists the public and quick tables that are Playing, or Waiting with a free seat, newest first.
	Tables(status match.Status, limit int) ([]match.Header, error)
	// Results lists the public and quick tables that have ended, the last first.
	Results(limit int) ([]match.Header, error)
	// QuickTables lists the waiting quick tables opened after a time, oldest first.
	QuickTables(game string, since time.Time) ([]match.Header, error)
}

// Tx is the store inside one Update.
type Tx interface {
	Reader
	account.Writer
	moderation.Writer
	ranking.Tx
	tournament.Writer
	prune.Tx
	clocks.Tx
	social.Writer
	chat.Writer
	inbox.Writer
	daily.Writer
	progress.Writer

	AddMatch(match *match.Match) error
	// SaveMatch stores after, whose events extend those of before. It returns
	// ErrConflict unless the stored match still has before's Version.
	SaveMatch(before, after *match.Match) error
	// CheckVersion and DeleteMatch return ErrConflict unless the stored match has that version.
	CheckVersion(id string, version int64) error
	DeleteMatch(id string, version int64) error
	// SetRematch names the table that follows a finished match, and raises the match's Version.
	SetRematch(id, code string) error
	// ClearDeclined takes back a seat's no to a rematch.
	ClearDeclined(id string, seat int) error
	// MarkLinked sets Linked on a player's seats in the solo matches that they have begun.
	MarkLinked(player string) error
	// MoveSeats gives one player's seats in a match to another, and raises its Version.
	MoveSeats(match, from, to string) error
	// ForgetSeats takes the Player from their seats in a match, calls those name, and
	// raises its Version. A match with no other person in it is deleted. A finished
	// one with only guests in it gets keepUntil as its Deadline.
	ForgetSeats(match, player, name string, keepUntil time.Time) error
}

// updateAs gives a part its own view of a transaction. T is one of the interfaces that Tx has.
func updateAs[T any](update func(func(Tx) error) error) func(func(T) error) error {
	return func(change func(T) error) error { return update(func(tx Tx) error { return change(tx.(T)) }) }
}

// Peers connects a hall to the other nodes of its arcade.
type Peers interface {
	pubsub.Peers
	presence.Peers
	// Attended lists the public and quick tables at which someone on another node sits and waits.
	Attended() ([]match.Header, error)
}

// alone is the Peers of an arcade with one node.
type alone struct{}

func (alone) Start(func(pubsub.Topic), func())            {}
func (alone) Follow(pubsub.Topic)                         {}
func (alone) Unfollow(pubsub.Topic)                       {}
func (alone) Publish(pubsub.Topic)                        {}
func (alone) Arrive(presence.Presence)                    {}
func (alone) Depart(string)                               {}
func (alone) Elsewhere(int) ([]presence.Presence, error)  { return nil, nil }
func (alone) CountElsewhere() (presence.Headcount, error) { return presence.Headcount{}, nil }
func (alone) Attended() ([]match.Header, error)           { return nil, nil }
func (alone) At(string) ([]presence.Presence, error)      { return nil, nil }
func (alone) Has(string) (bool, error)                    { return false, nil }
