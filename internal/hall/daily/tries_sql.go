package daily

import (
	"time"

	"arcade.example/arcade/internal/db"
)

const (
	fromTries   = ` FROM tries t JOIN days d ON d.day = t.day JOIN players p ON p.id = t.player `
	selectTries = `SELECT d.number, p.name, t.day, t.player, t.match_id, t.started, t.ended, t.score, t.whole, t.bot,
		COALESCE((SELECT cost FROM seats WHERE match_id = t.match_id AND seat = 0), 0)` + fromTries
	onDayBoard = `WHERE t.day = $1 AND t.ended > 0 AND t.bot >= $2 AND p.hidden = 0 AND p.retired = 0`
)

func tryFields(t *Try) []any {
	return []any{
		&t.Number, &t.Name, &t.Date, &t.Player, &t.Match, (*db.Time)(&t.Started), (*db.Time)(&t.Ended),
		&t.Score, (*db.Flag)(&t.Whole), (*db.Flag)(&t.Bot), &t.Cost,
	}
}

func readTry(r db.Reader, date, player string) (Try, error) {
	return db.One(r, tryFields, selectTries+`WHERE t.day = $1 AND t.player = $2`, date, player)
}

// IsTry says that a match is a player's try at the daily of a date.
func IsTry(r db.Reader, date, player, match string) (bool, error) {
	found, err := db.Value[int](r, `SELECT COUNT(*) FROM tries WHERE day = $1 AND player = $2 AND match_id = $3`, date, player, match)
	return found > 0, err
}

// TriesOf lists a player's, the last first.
func TriesOf(r db.Reader, player string) ([]Try, error) {
	return db.All(r, tryFields, selectTries+`WHERE t.player = $1 ORDER BY t.day DESC`, player)
}

// topTries lists a day's tries that are over, by highest score and then earliest end. It and
// CountTries leave out players who are hidden from the boards.
func topTries(r db.Reader, date string, botsOnly bool, limit int) ([]Try, error) {
	return db.All(r, tryFields, selectTries+onDayBoard+` ORDER BY t.score DESC, t.ended, t.player LIMIT $3`, date, db.Flag(botsOnly), limit)
}

// countTries counts a day's tries that are over, and those of them above a score.
func countTries(r db.Reader, date string, botsOnly bool, score int) (all, above int, err error) {
	counts, err := db.One(r, func(n *[2]int) []any { return []any{&n[0], &n[1]} },
		`SELECT COUNT(*), COUNT(*) FILTER (WHERE t.score > $3)`+fromTries+onDayBoard, date, db.Flag(botsOnly), score)
	return counts[0], counts[1], err
}

// putTry adds or replaces.
func putTry(tx *db.Tx, try Try) error {
	return tx.Exec(`
		INSERT INTO tries (day, player, match_id, started, ended, score, whole, bot) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (player, day) DO UPDATE SET match_id = $3, started = $4, ended = $5, score = $6, whole = $7, bot = $8`,
		try.Date, try.Player, try.Match, db.Millis(try.Started), db.Millis(try.Ended), try.Score, db.Flag(try.Whole), db.Flag(try.Bot))
}

// takeTries deletes and returns a player's latest tries.
func takeTries(tx *db.Tx, player string, limit int) ([]Try, error) {
	return db.All(tx, tryFields, `
		DELETE FROM tries WHERE player = $1 AND day IN (SELECT day FROM tries WHERE player = $1 ORDER BY day DESC LIMIT $2)
		RETURNING 0, '', day, player, match_id, started, ended, score, whole, bot, 0`, player, limit)
}

// keyHasTried says that one of a player's keys has had a try at a date, whoever it belonged to then.
func keyHasTried(r db.Reader, date, player string) (bool, error) {
	keys, err := db.Value[int](r, `
		SELECT COUNT(*) FROM player_keys k JOIN key_tries t ON t.fingerprint = k.fingerprint
		WHERE t.day = $1 AND k.player = $2`, date, player)
	return keys > 0, err
}

// markKeys notes, for all of a player's keys, their tries at the days that end after a time.
func markKeys(tx *db.Tx, player string, now time.Time) error {
	return tx.Exec(`
		INSERT INTO key_tries (day, fingerprint)
		SELECT t.day, k.fingerprint FROM tries t JOIN days d ON d.day = t.day JOIN player_keys k ON k.player = t.player
		WHERE t.player = $1 AND d.ends > $2
		ON CONFLICT DO NOTHING`, player, db.Millis(now))
}

// forgetKeys deletes what markKeys noted of the days before a date.
func forgetKeys(tx *db.Tx, before string) error {
	return tx.Exec(`DELETE FROM key_tries WHERE day < $1`, before)
}
