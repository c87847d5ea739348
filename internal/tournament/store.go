package tournament

import (
	"cmp"
	"errors"

	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/match"
)

// Reader is what tournaments read from the store. A method that returns one row may return fault.ErrMissing.
type Reader interface {
	Tournament(code string) (Tournament, error)
	// OpenTournaments lists those that are not over, oldest first.
	OpenTournaments() ([]Tournament, error)
	// PastTournaments lists the public ones that were played and are over, the last first.
	PastTournaments(limit int) ([]Tournament, error)
	// Entrants lists a tournament's, by number.
	Entrants(code string) ([]Entrant, error)
	Entrant(code string, number int) (Entrant, error)
	EntrantOf(code, player string) (Entrant, error)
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

// Count scores a match that has just ended, if it is a running tournament's.
func Count(tx Tx, m *match.Match, analysis review.Analysis) error {
	return release(tx, m, func(t Tournament, e *Entrant, seat, opponent int) {
		o := outcomeOf(m, analysis, seat, opponent)
		// Whoever lost on time is not there, and must not hold up another opponent.
		if e.Results = e.after(o, t.Format); o.forfeit {
			e.State = Paused
		}
	})
}

// Release frees the players of a tournament's match that was closed with no result. A league pairs them again.
func Release(tx Tx, m *match.Match) error {
	return release(tx, m, func(Tournament, *Entrant, int, int) {})
}

func release(tx Tx, m *match.Match, score func(t Tournament, e *Entrant, seat, opponent int)) error {
	if m.Tournament == "" {
		return nil
	}
	t, err := tx.Tournament(m.Tournament)
	if err != nil || t.Status != Running {
		return err
	}
	var players [2]Entrant
	for seat := range players {
		if players[seat], err = tx.EntrantOf(t.Code, m.Seats[seat].Player); errors.Is(err, fault.ErrMissing) {
			return nil
		} else if err != nil {
			return err
		}
	}
	for seat, e := range players {
		e.State = Resting
		score(t, &e, seat, players[1-seat].Number)
		err = cmp.Or(err, tx.PutEntrant(e))
	}
	return err
}
