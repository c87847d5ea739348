package store

import "arcade.example/arcade/internal/hall/ranking"

func (r reader) MOTD() (string, error) { return one(r.in, itself[string], `SELECT message FROM motd`) }

func (t tx) PutMOTD(message string) error {
	return t.do(`INSERT INTO motd (id, message) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET message = $1`, text(message))
}

func (t tx) DeleteMOTD() error { return t.do(`DELETE FROM motd`) }

func (r reader) Seasons(limit int) ([]ranking.Season, error) {
	return all(r.in, func(s *ranking.Season) []any { return []any{&s.Number, &s.Name, (*instant)(&s.Started)} },
		`SELECT number, name, started FROM seasons ORDER BY number DESC LIMIT $1`, limit)
}

func (t tx) AddSeason(s ranking.Season) error {
	return t.do(`INSERT INTO seasons (number, name, started) VALUES ($1, $2, $3)`, s.Number, text(s.Name), millis(s.Started))
}

// Size implements hall.Store. It counts the pages that deleting has freed, which are used again.
func (s *Store) Size() (int64, error) {
	if s.peers != nil {
		return one(s.db, itself[int64], `SELECT pg_database_size(current_database())`)
	}
	return one(s.db, itself[int64], `SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()`)
}
