package store

import (
	"sync"
	"time"

	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
)

// cluster is hall.Peers: what this node tells the others, and what it reads of them.
type cluster struct {
	*peers
	read reader
	kept *keptCount
}

func presenceFields(p *presence.Presence) []any {
	return []any{asJSON[presence.Presence]{p}}
}

func (c cluster) Elsewhere(limit int) ([]presence.Presence, error) {
	return all(c.db, presenceFields, `SELECT details FROM presence WHERE node <> $1 ORDER BY since DESC, visit LIMIT $2`, c.node, limit)
}

// Counting takes time in proportion to the visits, so a count of many is kept for a moment.
const (
	manyVisits = 200
	countLife  = 250 * time.Millisecond
)

type keptCount struct {
	mu    sync.Mutex
	count presence.Headcount
	at    time.Time
}

func (c cluster) CountElsewhere() (_ presence.Headcount, err error) {
	kept := c.kept
	kept.mu.Lock()
	defer kept.mu.Unlock()
	if time.Since(kept.at) < countLife {
		return kept.count, nil
	}
	var total int
	// A node of an older release names no person.
	kept.count, err = one(c.db, func(n *presence.Headcount) []any { return []any{&n.People, &n.Visits, &total} }, `
		SELECT COUNT(*) FILTER (WHERE away = visits), COALESCE(SUM(away), 0)::bigint, COALESCE(SUM(visits), 0)::bigint FROM (
			SELECT COUNT(*) AS visits, COUNT(*) FILTER (WHERE node <> $1) AS away
			FROM presence GROUP BY COALESCE(NULLIF(person, ''), visit)) people`, c.node)
	if total >= manyVisits {
		kept.at = time.Now()
	}
	return kept.count, err
}

func (c cluster) At(match string) ([]presence.Presence, error) {
	return all(c.db, presenceFields, `SELECT details FROM presence WHERE match_id = $1 AND match_id <> '' AND node <> $2`, match, c.node)
}

func (c cluster) Attended() ([]match.Header, error) {
	headers, _, err := c.read.headers(`WHERE m.id IN (
			SELECT id FROM presence v JOIN matches ON id = v.match_id JOIN seats t ON t.match_id = id
			WHERE v.match_id <> '' AND v.node <> $1 AND `+inLobby+` AND status = 'waiting' AND t.invited = 0 AND v.person IN (t.player, t.guest))
		ORDER BY m.id, s.seat`, c.node)
	return headers, err
}

func (c cluster) Has(person string) (bool, error) {
	visits, err := one(c.db, itself[int], `SELECT COUNT(*) FROM presence WHERE person = $1 AND node <> $2`, person, c.node)
	return visits > 0, err
}
