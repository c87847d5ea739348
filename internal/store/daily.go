package store

import (
	"fmt"
	"time"

	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/internal/hall/daily"
)

const selectDays = `SELECT day, number, game, seed, par, ends FROM days `

func dayFields(d *daily.Day) []any {
	return []any{&d.Date, &d.Number, &d.Game, (*storedSeed)(&d.Seed), &d.Par, (*instant)(&d.Ends)}
}

type storedSeed dice.Seed

func (s *storedSeed) Scan(column any) error {
	seed, err := dice.ParseSeed(fmt.Sprint(column))
	*s = storedSeed(seed)
	return err
}

func (r reader) Day(date string) (daily.Day, error) {
	return one(r.in, dayFields, selectDays+`WHERE day = $1`, text(date))
}

func (r reader) DayBefore(now time.Time) (daily.Day, error) {
	return one(r.in, dayFields, `
		SELECT day, (SELECT MAX(number) FROM days WHERE ends <= $1), game, seed, par, ends
		FROM days WHERE ends <= $1 ORDER BY day DESC LIMIT 1`, millis(now))
}

func (r reader) DayAfter(now time.Time) (daily.Day, error) {
	return one(r.in, dayFields, selectDays+`WHERE ends > $1 ORDER BY day LIMIT 1`, millis(now))
}

func (r reader) KeyHasTried(date, player string) (bool, error) {
	keys, err := one(r.in, itself[int], `
		SELECT COUNT(*) FROM player_keys k JOIN key_tries t ON t.fingerprint = k.fingerprint
		WHERE t.day = $1 AND k.player = $2`, date, player)
	return keys > 0, err
}

func (t tx) MarkKeys(player string, now time.Time) error {
	return t.do(`
		INSERT INTO key_tries (day, fingerprint)
		SELECT t.day, k.fingerprint FROM tries t JOIN days d ON d.day = t.day JOIN player_keys k ON k.player = t.player
		WHERE t.player = $1 AND d.ends > $2
		ON CONFLICT DO NOTHING`, player, millis(now))
}

func (t tx) ForgetKeys(before string) error {
	return t.do(`DELETE FROM key_tries WHERE day < $1`, before)
}

func (t tx) PutDay(d daily.Day) error {
	return t.do(`
		INSERT INTO days (day, number, game, seed, par, ends) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (day) DO UPDATE SET number = $2`,
		d.Date, d.Number, d.Game, d.Seed.String(), d.Par, millis(d.Ends))
}

const (
	fromTries   = ` FROM tries t JOIN days d ON d.day = t.day JOIN players p ON p.id = t.player `
	selectTries = `SELECT d.number, p.name, t.day, t.player, t.match_id, t.started, t.ended, t.score, t.whole, t.bot,
		COALESCE((SELECT cost FROM seats WHERE match_id = t.match_id AND seat = 0), 0)` + fromTries
	onDayBoard = `WHERE t.day = $1 AND t.ended > 0 AND t.bot >= $2 AND p.hidden = 0 AND p.retired = 0`
)

func tryFields(t *daily.Try) []any {
	return []any{
		&t.Number, &t.Name, &t.Date, &t.Player, &t.Match, (*instant)(&t.Started), (*instant)(&t.Ended),
		&t.Score, (*flag)(&t.Whole), (*flag)(&t.Bot), &t.Cost,
	}
}

func (r reader) Try(date, player string) (daily.Try, error) {
	return one(r.in, tryFields, selectTries+`WHERE t.day = $1 AND t.player = $2`, date, player)
}

func (r reader) IsTry(date, player, match string) (bool, error) {
	found, err := one(r.in, itself[int], `SELECT COUNT(*) FROM tries WHERE day = $1 AND player = $2 AND match_id = $3`, date, player, match)
	return found > 0, err
}

func (r reader) Tries(player string) ([]daily.Try, error) {
	return all(r.in, tryFields, selectTries+`WHERE t.player = $1 ORDER BY t.day DESC`, player)
}

func (r reader) TopTries(date string, botsOnly bool, limit int) ([]daily.Try, error) {
	return all(r.in, tryFields, selectTries+onDayBoard+` ORDER BY t.score DESC, t.ended, t.player LIMIT $3`, date, flag(botsOnly), limit)
}

func (r reader) CountTries(date string, botsOnly bool, score int) (all, above int, err error) {
	counts, err := one(r.in, func(n *[2]int) []any { return []any{&n[0], &n[1]} },
		`SELECT COUNT(*), COUNT(*) FILTER (WHERE t.score > $3)`+fromTries+onDayBoard, date, flag(botsOnly), score)
	return counts[0], counts[1], err
}

func (t tx) PutTry(try daily.Try) error {
	return t.do(`
		INSERT INTO tries (day, player, match_id, started, ended, score, whole, bot) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (player, day) DO UPDATE SET match_id = $3, started = $4, ended = $5, score = $6, whole = $7, bot = $8`,
		try.Date, try.Player, try.Match, millis(try.Started), millis(try.Ended), try.Score, flag(try.Whole), flag(try.Bot))
}

func (t tx) TakeTries(player string, limit int) ([]daily.Try, error) {
	return all(t.in, tryFields, `
		DELETE FROM tries WHERE player = $1 AND day IN (SELECT day FROM tries WHERE player = $1 ORDER BY day DESC LIMIT $2)
		RETURNING 0, '', day, player, match_id, started, ended, score, whole, bot, 0`, player, limit)
}
