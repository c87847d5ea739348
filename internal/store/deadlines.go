package store

import (
	"errors"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

func (r reader) Deadlines(limit int) ([]match.Deadline, error) {
	return fillList(limit, func(limit int) ([]match.Deadline, int, error) {
		due, err := all(r.in, func(d *match.Deadline) []any { return []any{&d.Match, (*instant)(&d.At)} },
			`SELECT id, deadline FROM matches WHERE deadline > 0 ORDER BY deadline, id LIMIT $1`, limit)
		return slices.DeleteFunc(due, func(d match.Deadline) bool { return r.aside.has(d.Match) }), len(due), err
	})
}

func (t tx) Pulse(now time.Time) (time.Time, error) {
	before, err := one(t.in, itself[instant], `SELECT noted FROM pulse`)
	if err != nil && !errors.Is(err, fault.ErrMissing) {
		return time.Time{}, err
	}
	return time.Time(before), t.do(`INSERT INTO pulse (id, noted) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET noted = $1`, millis(now))
}

func (t tx) DelayDeadlines(by time.Duration, now time.Time) error {
	const delay = `
		UPDATE matches SET version = version + 1,
			deadline = CASE WHEN deadline + $1 < clock + $2 THEN deadline + $1 ELSE clock + $2 END
		WHERE deadline > 0 AND status = $3 AND replace($4, id, '') = $4`
	const isChallenge = ` (previous = '' AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND invited = 1))`
	spared := strings.Join(t.aside.list(), " ")
	if err := t.do(delay, by.Milliseconds(), millis(now), string(match.Playing), spared); err != nil {
		return err
	}
	if err := t.do(delay+` AND NOT`+isChallenge, by.Milliseconds(), millis(now.Add(match.TableWait)), string(match.Waiting), spared); err != nil {
		return err
	}
	return t.do(delay+` AND`+isChallenge, by.Milliseconds(), millis(now.Add(match.ChallengeWait)), string(match.Waiting), spared)
}
