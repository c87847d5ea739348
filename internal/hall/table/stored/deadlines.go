package stored

import (
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/match"
)

// Deadlines lists the readable matches that have a deadline, the earliest first.
func (s *Matches) Deadlines(r db.Reader, limit int) ([]match.Deadline, error) {
	return fillList(limit, func(limit int) ([]match.Deadline, int, error) {
		due, err := db.All(r, func(d *match.Deadline) []any { return []any{&d.Match, (*db.Time)(&d.At)} },
			`SELECT id, deadline FROM matches WHERE deadline > 0 ORDER BY deadline, id LIMIT $1`, limit)
		return slices.DeleteFunc(due, func(d match.Deadline) bool { return s.aside.has(d.Match) }), len(due), err
	})
}

// DelayDeadlines moves the deadline of every readable unfinished match later,
// and raises its Version. None ends up beyond now plus the match's Clock, and
// plus its TableWait or ChallengeWait too for a Waiting one.
func (s *Matches) DelayDeadlines(tx *db.Tx, by time.Duration, now time.Time) error {
	const delay = `
		UPDATE matches SET version = version + 1,
			deadline = CASE WHEN deadline + $1 < clock + $2 THEN deadline + $1 ELSE clock + $2 END
		WHERE deadline > 0 AND status = $3 AND replace($4, id, '') = $4`
	const isChallenge = ` (previous = '' AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND invited = 1))`
	spared := strings.Join(s.aside.list(), " ")
	if err := tx.Exec(delay, by.Milliseconds(), db.Millis(now), string(match.Playing), spared); err != nil {
		return err
	}
	if err := tx.Exec(delay+` AND NOT`+isChallenge, by.Milliseconds(), db.Millis(now.Add(match.TableWait)), string(match.Waiting), spared); err != nil {
		return err
	}
	return tx.Exec(delay+` AND`+isChallenge, by.Milliseconds(), db.Millis(now.Add(match.ChallengeWait)), string(match.Waiting), spared)
}
