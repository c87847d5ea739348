package store

import (
	"errors"

	"arcade.example/arcade/internal/hall"
)

const selectTallies = `SELECT player, game, bot, scope, played, wins, conceded, rated, judged, decisions, cost FROM tallies `

func tallyFields(t *hall.Tally) []any {
	return []any{&t.Player, &t.Game, (*flag)(&t.Bot), &t.Scope, &t.Played, &t.Wins, &t.Conceded, &t.Rated, &t.Judged, &t.Decisions, &t.Cost}
}

func (r reader) Tally(key hall.TallyKey) (hall.Tally, error) {
	tally, err := one(r.in, tallyFields, selectTallies+`WHERE player = $1 AND game = $2 AND bot = $3 AND scope = $4`,
		key.Player, key.Game, flag(key.Bot), key.Scope)
	if errors.Is(err, hall.ErrMissing) {
		return hall.Tally{TallyKey: key}, nil
	}
	return tally, err
}

func (r reader) Tallies(player, scopePrefix string) ([]hall.Tally, error) {
	return all(r.in, tallyFields, selectTallies+`WHERE player = $1 AND substr(scope, 1, length($2)) = $2 ORDER BY game, bot, scope`,
		player, scopePrefix)
}

func (t tx) PutTally(tally hall.Tally) error {
	return t.do(`
		INSERT INTO tallies (player, game, bot, scope, played, wins, conceded, rated, judged, decisions, cost)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (player, game, bot, scope) DO UPDATE
		SET played = $5, wins = $6, conceded = $7, rated = $8, judged = $9, decisions = $10, cost = $11`,
		tally.Player, tally.Game, flag(tally.Bot), tally.Scope,
		tally.Played, tally.Wins, tally.Conceded, tally.Rated, tally.Judged, tally.Decisions, tally.Cost)
}

func (r reader) Ratings(player string) ([]hall.Rating, error) {
	return all(r.in, func(r *hall.Rating) []any {
		return []any{&r.Player, &r.Game, (*flag)(&r.Bot), &r.Value, &r.Deviation, &r.Volatility, (*instant)(&r.Updated)}
	}, `SELECT player, game, bot, value, deviation, volatility, updated FROM ratings WHERE player = $1 ORDER BY game, bot`, player)
}

func (t tx) PutRating(r hall.Rating) error {
	return t.do(`
		INSERT INTO ratings (player, game, bot, value, deviation, volatility, updated) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (player, game, bot) DO UPDATE SET value = $4, deviation = $5, volatility = $6, updated = $7`,
		r.Player, r.Game, flag(r.Bot), r.Value, r.Deviation, r.Volatility, millis(r.Updated))
}

func (t tx) CountPair(a, b, day string) (int, error) {
	return one(t.in, itself[int], `
		INSERT INTO pairs (a, b, day, games) VALUES ($1, $2, $3, 1)
		ON CONFLICT (a, b) DO UPDATE SET games = CASE pairs.day WHEN $3 THEN pairs.games + 1 ELSE 1 END, day = $3
		RETURNING games`, a, b, day)
}

func (t tx) CopyPairs(from, to string) error {
	return t.do(`
		INSERT INTO pairs (a, b, day, games)
		SELECT CASE WHEN other < $2 THEN other ELSE $2 END, CASE WHEN other < $2 THEN $2 ELSE other END, day, games
		FROM (SELECT b AS other, day, games FROM pairs WHERE a = $1 UNION ALL SELECT a, day, games FROM pairs WHERE b = $1) old
		WHERE other <> $2
		ON CONFLICT (a, b) DO UPDATE SET day = excluded.day,
			games = excluded.games + CASE pairs.day WHEN excluded.day THEN pairs.games ELSE 0 END
		WHERE excluded.day >= pairs.day`, from, to)
}
