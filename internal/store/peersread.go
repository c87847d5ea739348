package store

import "arcade.example/arcade/internal/hall"

// cluster is hall.Peers: what this node tells the others, and what it reads of them.
type cluster struct {
	*peers
	read reader
}

func presenceFields(presence *hall.Presence) []any { return []any{asJSON[hall.Presence]{presence}} }

func (c cluster) Elsewhere(limit int) ([]hall.Presence, int, error) {
	newest, err := all(c.db, presenceFields, `SELECT details FROM presence WHERE node <> $1 ORDER BY since DESC, visit LIMIT $2`, c.node, limit)
	if err != nil || len(newest) < limit {
		return newest, len(newest), err
	}
	count, err := one(c.db, itself[int], `SELECT COUNT(*) FROM presence WHERE node <> $1`, c.node)
	return newest, max(count, len(newest)), err
}

func (c cluster) PeopleElsewhere() (int, error) {
	// A node of an older release names no person.
	return one(c.db, itself[int], `
		SELECT COUNT(*) FROM (SELECT FROM presence GROUP BY COALESCE(NULLIF(person, ''), visit) HAVING bool_and(node <> $1)) people`, c.node)
}

func (c cluster) At(match string) ([]hall.Presence, error) {
	return all(c.db, presenceFields, `SELECT details FROM presence WHERE match_id = $1 AND match_id <> '' AND node <> $2`, match, c.node)
}

func (c cluster) Attended() ([]hall.Header, error) {
	headers, _, err := c.read.headers(`WHERE m.id IN (
			SELECT id FROM presence v JOIN matches ON id = v.match_id JOIN seats t ON t.match_id = id
			WHERE v.match_id <> '' AND v.node <> $1 AND `+inLobby+` AND status = 'waiting' AND t.invited = 0 AND v.person IN (t.player, t.guest))
		ORDER BY m.id, s.seat`, c.node)
	return headers, err
}
