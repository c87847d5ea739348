package stored

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/match"
)

// fillList returns up to limit rows. read leaves out the unreadable ones, so it is asked
// for twice as many each time, until it has kept enough or has found all that there are.
func fillList[T any](limit int, read func(limit int) (kept []T, found int, err error)) ([]T, error) {
	for asked := limit; ; asked *= 2 {
		kept, found, err := read(asked)
		if err != nil || len(kept) >= limit || found < asked {
			return kept[:min(len(kept), limit)], err
		}
	}
}

// Unfinished lists the waiting and playing matches with a seat for the player, oldest first.
func (s *Matches) Unfinished(r db.Reader, player string) ([]match.Header, error) {
	return s.headers(r, `WHERE m.id IN (SELECT match_id FROM seats WHERE player = $1 AND ended IS NULL)
		ORDER BY m.created, m.id, s.seat`, player)
}

// HeldSeats names the matches of Unfinished, unreadable ones too.
func (s *Matches) HeldSeats(r db.Reader, player string) ([]match.HeldSeat, error) {
	held, err := db.All(r, func(h *match.HeldSeat) []any {
		return []any{
			&h.Match, &h.Game.Name, &h.Game.Rules, &h.Game.Options, (*string)(&h.Kind), (*string)(&h.Status),
			(*db.Flag)(&h.Invited), &h.Daily, (*db.Flag)(&h.Alone),
		}
	}, `
		SELECT m.id, m.game, m.rules, m.options, m.kind, m.status, s.invited, m.daily,
			(SELECT 1 - COUNT(*) FROM seats WHERE match_id = m.id AND seat = 1)
		FROM seats s JOIN matches m ON m.id = s.match_id
		WHERE s.player = $1 AND s.ended IS NULL ORDER BY m.created, m.id`, player)
	for i := range held {
		held[i].SetAside = s.isAside(held[i].Match)
	}
	return held, err
}

func endingFields(e *match.Ending) []any { return []any{(*db.Time)(&e.At), &e.Match} }

// After a merge a player can hold two seats of a match, which counts once.
const selectFinished = `SELECT DISTINCT ended, match_id FROM seats
	WHERE player = $1 AND ended IS NOT NULL AND (ended, match_id) < ($2, $3) ORDER BY ended DESC, match_id DESC LIMIT $4`

// Finished names the matches of History, unreadable ones too. It starts after an earlier page's last, or else at the latest.
func Finished(r db.Reader, player string, after match.Ending, limit int) ([]match.Ending, error) {
	ended := db.Millis(after.At)
	if after.Match == "" {
		ended = math.MaxInt64
	}
	return db.All(r, endingFields, selectFinished, player, ended, after.Match, limit)
}

// History lists a player's finished matches, the last to end first.
func (s *Matches) History(r db.Reader, player string, limit int) ([]match.Header, error) {
	return fillList(limit, func(limit int) ([]match.Header, int, error) {
		rows, err := readRows(r, selectHeaders+`WHERE m.id IN (SELECT match_id FROM (`+selectFinished+`) page)
			ORDER BY m.ended DESC, m.id DESC, s.seat`, player, int64(math.MaxInt64), "", limit)
		return s.readable(rows), len(rows), err
	})
}

// inLobby is the condition of the index matches_in_lobby.
const inLobby = `kind IN ('public', 'quick') AND status <> 'over'`

// Tables lists the public and quick tables that are Playing, or Waiting with a free seat, newest first.
func (s *Matches) Tables(r db.Reader, status match.Status, limit int) ([]match.Header, error) {
	return fillList(limit, func(limit int) ([]match.Header, int, error) {
		rows, err := readRows(r, selectHeaders+`WHERE m.id IN (SELECT id FROM matches WHERE `+inLobby+` AND status = $1
				AND (status = 'playing' OR EXISTS (SELECT 1 FROM seats WHERE match_id = id AND player IS NULL AND name = ''))
				ORDER BY created DESC, id DESC LIMIT $2)
			ORDER BY m.created DESC, m.id DESC, s.seat`, string(status), limit)
		return s.readable(rows), len(rows), err
	})
}

// Results lists the public and quick tables that have ended, the last first.
func (s *Matches) Results(r db.Reader, limit int) ([]match.Header, error) {
	return s.headers(r, `WHERE m.id IN (
			SELECT id FROM matches WHERE kind IN ('public', 'quick') AND status = 'over' AND ruling NOT IN ('no_move', 'too_long')
			ORDER BY ended DESC, id DESC LIMIT $1)
		ORDER BY m.ended DESC, m.id DESC, s.seat`, limit)
}

// QuickTables lists the waiting quick tables opened after a time, oldest first.
func (s *Matches) QuickTables(r db.Reader, game string, since time.Time) ([]match.Header, error) {
	return s.headers(r, `WHERE m.id IN (
			SELECT id FROM matches WHERE `+inLobby+` AND status = 'waiting' AND created > $2 AND kind = 'quick' AND game = $1)
		ORDER BY m.created, m.id, s.seat`, game, db.Millis(since))
}

// AttendedElsewhere lists the public and quick tables at which someone on another node sits and waits.
func (s *Matches) AttendedElsewhere(database db.DB) ([]match.Header, error) {
	peers := database.Peers()
	if peers == nil {
		return nil, nil
	}
	return s.headers(database, `WHERE m.id IN (
			SELECT id FROM presence v JOIN matches ON id = v.match_id JOIN seats t ON t.match_id = id
			WHERE v.match_id <> '' AND v.node <> $1 AND `+inLobby+` AND status = 'waiting'
				AND t.invited = 0 AND v.person IN (t.player, t.guest))
		ORDER BY m.id, s.seat`, peers.Node())
}

// Endings lists the matches that ended after one and before a time, the first to end first.
func Endings(r db.Reader, after match.Ending, before time.Time, limit int) ([]match.Ending, error) {
	return db.All(r, endingFields,
		`SELECT ended, id FROM matches WHERE status = 'over' AND (ended, id) > ($1, $2) AND ended < $3 ORDER BY ended, id LIMIT $4`,
		db.Millis(after.At), after.Match, db.Millis(before), limit)
}

// HeadersBetween lists the finished matches from one ending to another, both included.
func (s *Matches) HeadersBetween(r db.Reader, first, last match.Ending) ([]match.Header, error) {
	return s.headers(r, `WHERE m.status = 'over' AND (m.ended, m.id) >= ($1, $2) AND (m.ended, m.id) <= ($3, $4)
		ORDER BY m.ended, m.id, s.seat`, db.Millis(first.At), first.Match, db.Millis(last.At), last.Match)
}

// PlayerHeadersBetween is HeadersBetween for one player's matches.
func (s *Matches) PlayerHeadersBetween(r db.Reader, player string, first, last match.Ending) ([]match.Header, error) {
	return s.headers(r, `WHERE m.id IN (
			SELECT match_id FROM seats WHERE player = $5 AND (ended, match_id) >= ($1, $2) AND (ended, match_id) <= ($3, $4))
		ORDER BY m.ended, m.id, s.seat`, db.Millis(first.At), first.Match, db.Millis(last.At), last.Match, player)
}

// Deadlines lists the readable matches that have a deadline, the earliest first.
func (s *Matches) Deadlines(r db.Reader, limit int) ([]match.Deadline, error) {
	return fillList(limit, func(limit int) ([]match.Deadline, int, error) {
		due, err := db.All(r, func(d *match.Deadline) []any { return []any{&d.Match, (*db.Time)(&d.At)} },
			`SELECT id, deadline FROM matches WHERE deadline > 0 ORDER BY deadline, id LIMIT $1`, limit)
		return slices.DeleteFunc(due, func(d match.Deadline) bool { return s.isAside(d.Match) }), len(due), err
	})
}

// DelayDeadlines moves the deadline of every readable unfinished match later,
// and raises its Version. None ends up beyond now plus the match's Clock, and
// plus its TableWait or ChallengeWait too for a Waiting one.
func (s *Matches) DelayDeadlines(tx *db.Tx, by time.Duration, now time.Time) error {
	s.mu.Lock()
	aside := strings.Join(slices.Collect(maps.Keys(s.aside)), " ")
	s.mu.Unlock()
	delay := func(status match.Status, condition string, wait time.Duration) error {
		// The replace is a test that both databases have for "$4 does not contain id".
		return tx.Exec(`
			UPDATE matches SET version = version + 1,
				deadline = CASE WHEN deadline + $1 < clock + $2 THEN deadline + $1 ELSE clock + $2 END
			WHERE deadline > 0 AND status = $3 AND replace($4, id, '') = $4`+condition,
			by.Milliseconds(), db.Millis(now.Add(wait)), string(status), aside)
	}
	const isChallenge = ` (previous = '' AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND invited = 1))`
	if err := delay(match.Playing, "", 0); err != nil {
		return err
	}
	if err := delay(match.Waiting, ` AND NOT`+isChallenge, match.TableWait); err != nil {
		return err
	}
	return delay(match.Waiting, ` AND`+isChallenge, match.ChallengeWait)
}
