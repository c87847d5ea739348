package tournament

import (
	"time"

	"arcade.example/arcade/internal/hall/account"
)

// Reader is what tournaments read from the store. A method that returns one row may return fault.ErrMissing.
type Reader interface {
	account.Reader
	Tournament(code string) (Tournament, error)
	// OpenTournaments lists those that are not over, oldest first.
	OpenTournaments() ([]Tournament, error)
	// PastTournaments lists the public ones that were played and are over, the last first.
	PastTournaments(limit int) ([]Tournament, error)
	// Entrants lists a tournament's, by number.
	Entrants(code string) ([]Entrant, error)
	Entrant(code string, number int) (Entrant, error)
	EntrantOf(code, player string) (Entrant, error)
	// BlocksAmong lists, by number and from the blocker's side, the entrants of whom one blocks the other.
	BlocksAmong(code string) ([][2]int, error)
	// NextEntrant is one more than the highest number in a tournament.
	NextEntrant(code string) (int, error)
	// CreatedBy lists the codes of a player's tournaments, or only of those that are not over.
	CreatedBy(player string, openOnly bool) ([]string, error)
	// Entries lists a player's in all tournaments, or only in those that are not over.
	Entries(player string, openOnly bool) ([]Entrant, error)
}

// Writer is what tournaments write. A Put or a Delete raises the tournament's Version.
type Writer interface {
	PutTournament(t Tournament) error
	// StartGrace sets GraceEnds in every running league.
	StartGrace(ends time.Time) error
	PutEntrant(e Entrant) error
	DeleteEntrant(code string, number int) error
	// MoveEntries gives up to limit of a player's entries, and of the tournaments that they created, to
	// another or to nobody. Those that are not over go first. It returns how many rows it changed.
	MoveEntries(from, to string, limit int) (int, error)
}

// Tx is one transaction.
type Tx interface {
	Reader
	Writer
}
