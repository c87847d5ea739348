package store

import (
	"strings"
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
)

// The queries that walk through every player or finished match, a page at a time.

func (r reader) PlayersAfter(after account.Player, limit int) ([]account.Player, error) {
	return all(r.in, playerFields, selectPlayers+`WHERE (folded, id) > ($1, $2) AND retired = 0 ORDER BY folded, id LIMIT $3`,
		strings.ToLower(after.Name), after.ID, limit)
}

func (r reader) Endings(after match.Ending, before time.Time, limit int) ([]match.Ending, error) {
	return all(r.in, func(e *match.Ending) []any { return []any{(*instant)(&e.At), &e.Match} },
		`SELECT ended, id FROM matches WHERE status = 'over' AND (ended, id) > ($1, $2) AND ended < $3 ORDER BY ended, id LIMIT $4`,
		millis(after.At), after.Match, millis(before), limit)
}

// inRange is the finished matches from one ending to another, both included.
const inRange = `m.status = 'over' AND (m.ended, m.id) >= ($1, $2) AND (m.ended, m.id) <= ($3, $4) `

func (r reader) HeadersBetween(first, last match.Ending) ([]match.Header, error) {
	headers, _, err := r.headers(`WHERE `+inRange+`ORDER BY m.ended, m.id, s.seat`, millis(first.At), first.Match, millis(last.At), last.Match)
	return headers, err
}

func (r reader) PlayerHeadersBetween(player string, first, last match.Ending) ([]match.Header, error) {
	headers, _, err := r.headers(`WHERE m.id IN (
			SELECT match_id FROM seats WHERE player = $5 AND (ended, match_id) >= ($1, $2) AND (ended, match_id) <= ($3, $4))
		ORDER BY m.ended, m.id, s.seat`, millis(first.At), first.Match, millis(last.At), last.Match, player)
	return headers, err
}

func (t tx) DeleteFinished(id string) (bool, error) {
	err := t.do(`DELETE FROM letters WHERE match_id = $1 AND player IN (SELECT player FROM seats WHERE match_id = $1)`, id)
	if err != nil {
		return false, err
	}
	deleted, err := t.in.exec(`DELETE FROM matches WHERE id = $1 AND status = 'over'`, id)
	return deleted > 0, err
}
