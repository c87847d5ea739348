package stored

import (
	"math"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/match"
)

// Unfinished lists the waiting and playing matches with a seat for the player, oldest first.
func (s *Matches) Unfinished(r db.Reader, player string) ([]match.Header, error) {
	headers, _, err := s.headers(r, `WHERE m.id IN (SELECT match_id FROM seats WHERE player = $1 AND ended IS NULL)
		ORDER BY m.created, m.id, s.seat`, player)
	return headers, err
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
		held[i].SetAside = s.aside.has(held[i].Match)
	}
	return held, err
}

// After a merge a player can hold two seats of a match, which counts once.
const selectFinished = `SELECT DISTINCT ended, match_id FROM seats
	WHERE player = $1 AND ended IS NOT NULL AND (ended, match_id) < ($2, $3) ORDER BY ended DESC, match_id DESC LIMIT $4`

// Finished names the matches of History, unreadable ones too. It starts after an earlier page's last, or else at the latest.
func Finished(r db.Reader, player string, after match.Ending, limit int) ([]match.Ending, error) {
	ended := db.Millis(after.At)
	if after.Match == "" {
		ended = math.MaxInt64
	}
	return db.All(r, func(e *match.Ending) []any { return []any{(*db.Time)(&e.At), &e.Match} }, selectFinished, player, ended, after.Match, limit)
}

// History lists a player's finished matches, the last to end first.
func (s *Matches) History(r db.Reader, player string, limit int) ([]match.Header, error) {
	return fillList(limit, func(limit int) ([]match.Header, int, error) {
		return s.headers(r, `WHERE m.id IN (SELECT match_id FROM (`+selectFinished+`) page)
			ORDER BY m.ended DESC, m.id DESC, s.seat`, player, int64(math.MaxInt64), "", limit)
	})
}

// inLobby is the condition of the index matches_in_lobby.
const inLobby = `kind IN ('public', 'quick') AND status <> 'over'`

// Tables lists the public and quick tables that are Playing, or Waiting with a free seat, newest first.
func (s *Matches) Tables(r db.Reader, status match.Status, limit int) ([]match.Header, error) {
	return fillList(limit, func(limit int) ([]match.Header, int, error) {
		return s.headers(r, `WHERE m.id IN (SELECT id FROM matches WHERE `+inLobby+` AND status = $1
				AND (status = 'playing' OR EXISTS (SELECT 1 FROM seats WHERE match_id = id AND player IS NULL AND name = ''))
				ORDER BY created DESC, id DESC LIMIT $2)
			ORDER BY m.created DESC, m.id DESC, s.seat`, string(status), limit)
	})
}

// Results lists the public and quick tables that have ended, the last first.
func (s *Matches) Results(r db.Reader, limit int) ([]match.Header, error) {
	headers, _, err := s.headers(r, `WHERE m.id IN (
			SELECT id FROM matches WHERE kind IN ('public', 'quick') AND status = 'over' AND ruling NOT IN ('no_move', 'too_long')
			ORDER BY ended DESC, id DESC LIMIT $1)
		ORDER BY m.ended DESC, m.id DESC, s.seat`, limit)
	return headers, err
}

// QuickTables lists the waiting quick tables opened after a time, oldest first.
func (s *Matches) QuickTables(r db.Reader, game string, since time.Time) ([]match.Header, error) {
	headers, _, err := s.headers(r, `WHERE m.id IN (
			SELECT id FROM matches WHERE `+inLobby+` AND status = 'waiting' AND created > $2 AND kind = 'quick' AND game = $1)
		ORDER BY m.created, m.id, s.seat`, game, db.Millis(since))
	return headers, err
}

// AttendedElsewhere lists the public and quick tables at which someone on another node sits and waits.
func (s *Matches) AttendedElsewhere(database db.DB) ([]match.Header, error) {
	peers := database.Peers()
	if peers == nil {
		return nil, nil
	}
	headers, _, err := s.headers(database, `WHERE m.id IN (
			SELECT id FROM presence v JOIN matches ON id = v.match_id JOIN seats t ON t.match_id = id
			WHERE v.match_id <> '' AND v.node <> $1 AND `+inLobby+` AND status = 'waiting' AND t.invited = 0 AND v.person IN (t.player, t.guest))
		ORDER BY m.id, s.seat`, peers.Node())
	return headers, err
}

// Endings lists the matches that ended after one and before a time, the first to end first.
func Endings(r db.Reader, after match.Ending, before time.Time, limit int) ([]match.Ending, error) {
	return db.All(r, func(e *match.Ending) []any { return []any{(*db.Time)(&e.At), &e.Match} },
		`SELECT ended, id FROM matches WHERE status = 'over' AND (ended, id) > ($1, $2) AND ended < $3 ORDER BY ended, id LIMIT $4`,
		db.Millis(after.At), after.Match, db.Millis(before), limit)
}

// inRange is the finished matches from one ending to another, both included.
const inRange = `m.status = 'over' AND (m.ended, m.id) >= ($1, $2) AND (m.ended, m.id) <= ($3, $4) `

// HeadersBetween lists the finished matches from one ending to another, both included.
func (s *Matches) HeadersBetween(r db.Reader, first, last match.Ending) ([]match.Header, error) {
	headers, _, err := s.headers(r, `WHERE `+inRange+`ORDER BY m.ended, m.id, s.seat`, db.Millis(first.At), first.Match, db.Millis(last.At), last.Match)
	return headers, err
}

// PlayerHeadersBetween is HeadersBetween for one player's.
func (s *Matches) PlayerHeadersBetween(r db.Reader, player string, first, last match.Ending) ([]match.Header, error) {
	headers, _, err := s.headers(r, `WHERE m.id IN (
			SELECT match_id FROM seats WHERE player = $5 AND (ended, match_id) >= ($1, $2) AND (ended, match_id) <= ($3, $4))
		ORDER BY m.ended, m.id, s.seat`, db.Millis(first.At), first.Match, db.Millis(last.At), last.Match, player)
	return headers, err
}
