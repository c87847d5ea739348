package hall

import (
	"errors"
	"time"
)

// What a Store answers besides its own failures.
var (
	// ErrMissing means that there is no such row.
	ErrMissing = errors.New("not stored")
	// ErrConflict means that the match has changed since it was read.
	ErrConflict = errors.New("the match has changed")
	// ErrUnreadable means that one match is damaged, or is from a newer release.
	ErrUnreadable = errors.New("a stored match cannot be read")
	// ErrBusy means that the store works, but has too much queued to take the call.
	ErrBusy = errors.New("the database is too busy")
	// ErrUncertain marks a commit that may or may not have happened.
	ErrUncertain = errors.New("the outcome of the commit is unknown")
)

// Store keeps the arcade. A write is durable when it returns. Every call has
// the store's own time limit: a player who leaves must not abandon a commit.
type Store interface {
	Reader
	// SaveMatch is Tx.SaveMatch alone, and may run beside other writes.
	SaveMatch(before, after *Match) error
	// Update runs change once, all or nothing, with no other Update running on
	// any node. It returns change's error unwrapped.
	Update(change func(Tx) error) error
}

// Reader is the store's queries. One that returns a single row may return ErrMissing.
// Lists leave out the matches that have proved unreadable, unless they say otherwise.
type Reader interface {
	Player(id string) (Player, error)
	PlayerByKey(fingerprint string) (Player, error)
	PlayerByName(nameKey string) (Player, error)
	// FindPlayers lists, newest first, those with text in their name or in a
	// fingerprint. Letter case is ignored, and no character is a wildcard.
	FindPlayers(text string, limit int) ([]Player, error)
	Retired() ([]Player, error)
	// Keys lists a player's keys, oldest first.
	Keys(player string) ([]Key, error)
	Link(codeHash string) (Link, error)

	// Match replays a stored match. Here and in a Header, a seat that has a
	// Player carries that player's present name.
	Match(id string) (*Match, error)
	MatchID(code string) (string, error)
	// Unfinished lists the waiting and playing matches with a seat for the player, oldest first.
	Unfinished(player string) ([]Header, error)
	// History lists a player's finished matches, the last to end first.
	History(player string, limit int) ([]Header, error)
	// HeldSeats and Finished name the matches of Unfinished and History, unreadable
	// ones too. Finished starts after an earlier page's last, or else at the latest.
	HeldSeats(player string) ([]HeldSeat, error)
	Finished(player string, after Ending, limit int) ([]Ending, error)
	// Tables lists the public and quick tables that are Waiting or Playing, newest first.
	Tables(status Status, limit int) ([]Header, error)
	// QuickTables lists the waiting quick tables opened after a time, oldest first.
	QuickTables(game string, since time.Time) ([]Header, error)
	// Deadlines lists the matches that have a deadline, the earliest first.
	Deadlines(limit int) ([]Deadline, error)

	// Tally returns a tally with only its key set when there is none.
	Tally(key TallyKey) (Tally, error)
	// Tallies lists a player's tallies whose scope starts with scopePrefix.
	Tallies(player, scopePrefix string) ([]Tally, error)
	Ratings(player string) ([]Rating, error)
	// RankedRatings lists the ratings behind a board.
	RankedRatings(board, game string, bot bool) ([]Rating, error)
	// Top lists a board by highest score, then fewest played, then player id.
	Top(board string, limit int) ([]Standing, error)
	// Standing takes no longer on a board with more players.
	Standing(board, player string) (Standing, error)

	Bans() ([]Ban, error)
	Ban(kind BanKind, target string) (Ban, error)
	// Audit lists the newest limit entries whose ID is above after, oldest first.
	Audit(after int64, limit int) ([]AuditEntry, error)
	Totals() (Totals, error)
}

// Tx is the store inside one Update. A Put adds or replaces, and a Delete of
// what is not there does nothing.
type Tx interface {
	Reader

	PutPlayer(player Player) error
	// DeletePlayer also deletes the player's keys, link, tallies, ratings and
	// pair counts. No seat or standing may still refer to the player.
	DeletePlayer(id string) error
	// PutKey moves a fingerprint that another player has.
	PutKey(key Key) error
	DeleteKey(fingerprint string) error
	// PutLink replaces the player's earlier link.
	PutLink(link Link) error
	DeleteLink(player string) error

	AddMatch(match *Match) error
	// SaveMatch stores after, whose events extend those of before. It returns
	// ErrConflict unless the stored match still has before's Version.
	SaveMatch(before, after *Match) error
	// DeleteMatch returns ErrConflict unless the stored match has that version.
	DeleteMatch(id string, version int64) error
	// MoveSeats gives one player's seats in a match to another, and raises its Version.
	MoveSeats(match, from, to string) error
	// ForgetSeats takes the Player from their seats in a match, calls those name, and
	// raises its Version. A match with no other person in it is deleted. A finished
	// one with only guests in it gets keepUntil as its Deadline.
	ForgetSeats(match, player, name string, keepUntil time.Time) error

	PutTally(tally Tally) error
	// TakeTallies deletes and returns some of what Tallies lists.
	TakeTallies(player, scopePrefix string, limit int) ([]Tally, error)
	PutRating(rating Rating) error
	PutStanding(standing Standing) error
	DeleteStanding(board, player string) error
	// DeleteStandings deletes some of a player's, and counts them.
	DeleteStandings(player string, limit int) (int, error)
	// AddPair adds to a pair's games of a day, and returns the sum. Only their latest day is kept.
	AddPair(pair Pair) (int, error)
	// TakePairs deletes and returns some of a player's pairs.
	TakePairs(player string, limit int) ([]Pair, error)

	// Pulse notes that the clocks were running at now, and returns the time
	// noted before, or the zero time.
	Pulse(now time.Time) (time.Time, error)
	// DelayDeadlines moves the deadline of every readable unfinished match later,
	// and raises its Version. None ends up beyond now plus the match's Clock, and
	// plus wait too for a Waiting one.
	DelayDeadlines(by time.Duration, now time.Time, wait time.Duration) error

	PutBan(ban Ban) error
	DeleteBan(kind BanKind, target string) error
	// AddAudit gives the entry the next ID.
	AddAudit(entry AuditEntry) error
}

// Topic names something that may have changed.
type Topic string

// Peers connects a hall to the other nodes of its arcade. Only the methods
// that return an error wait for the database; the rest queue their work and keep its order.
type Peers interface {
	// Start begins delivery. notice gets each followed topic that another node
	// publishes, and also each topic once its Follow has taken effect. resync
	// says that notices may have been lost, or that a node has died.
	Start(notice func(Topic), resync func())
	Follow(topic Topic)
	Unfollow(topic Topic)
	// Publish tells the other nodes that follow topic, once every earlier
	// Arrive and Depart is visible to them.
	Publish(topic Topic)
	// Arrive adds or replaces one of this node's visits.
	Arrive(presence Presence)
	Depart(visit string)
	// Elsewhere lists the newest visits on the other nodes.
	Elsewhere(limit int) ([]Presence, error)
	// CountElsewhere counts the visits on the other nodes, and the people who are only there.
	CountElsewhere() (Headcount, error)
	// Attended lists the public and quick tables at which someone on another node sits and waits.
	Attended() ([]Header, error)
	// At lists the other nodes' visits that have a match open.
	At(match string) ([]Presence, error)
}
