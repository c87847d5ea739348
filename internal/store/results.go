package store

import (
	"errors"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/ranking"
)

const (
	tallyColumns  = `player, game, bot, scope, played, wins, conceded, rated, judged, decisions, cost, alone, best, rating`
	selectTallies = `SELECT ` + tallyColumns + ` FROM tallies `
	selectRatings = `SELECT player, game, bot, value, deviation, volatility, updated FROM ratings `
)

func tallyFields(t *ranking.Tally) []any {
	return []any{&t.Player, &t.Game, (*flag)(&t.Bot), &t.Scope, &t.Played, &t.Wins, &t.Conceded, &t.Rated, &t.Judged, &t.Decisions, &t.Cost, &t.Alone, &t.Best, &t.Rating}
}

func (r reader) Tally(key ranking.TallyKey) (ranking.Tally, error) {
	tally, err := one(r.in, tallyFields, selectTallies+`WHERE player = $1 AND game = $2 AND bot = $3 AND scope = $4`,
		key.Player, key.Game, flag(key.Bot), key.Scope)
	if errors.Is(err, fault.ErrMissing) {
		return ranking.Tally{TallyKey: key}, nil
	}
	return tally, err
}

func (r reader) Tallies(player, scopePrefix string) ([]ranking.Tally, error) {
	return all(r.in, tallyFields, selectTallies+`WHERE player = $1 AND substr(scope, 1, length($2)) = $2 ORDER BY game, bot, scope`,
		player, scopePrefix)
}

func (t tx) PutTally(tally ranking.Tally) error {
	return t.do(`
		INSERT INTO tallies (player, game, bot, scope, played, wins, conceded, rated, judged, decisions, cost, alone, best, rating)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
		ON CONFLICT (player, game, bot, scope) DO UPDATE
		SET played = $5, wins = $6, conceded = $7, rated = $8, judged = $9, decisions = $10, cost = $11, alone = $12, best = $13, rating = $14`,
		tally.Player, tally.Game, flag(tally.Bot), tally.Scope,
		tally.Played, tally.Wins, tally.Conceded, tally.Rated, tally.Judged, tally.Decisions, tally.Cost, tally.Alone, tally.Best, tally.Rating)
}

func (t tx) TakeTallies(player, scopePrefix string, limit int) ([]ranking.Tally, error) {
	return all(t.in, tallyFields, `
		DELETE FROM tallies WHERE player = $1 AND (game, bot, scope) IN (
			SELECT game, bot, scope FROM tallies WHERE player = $1 AND substr(scope, 1, length($2)) = $2 LIMIT $3)
		RETURNING `+tallyColumns, player, scopePrefix, limit)
}

func ratingFields(r *ranking.Rating) []any {
	return []any{&r.Player, &r.Game, (*flag)(&r.Bot), &r.Value, &r.Deviation, &r.Volatility, (*instant)(&r.Updated)}
}

func (r reader) Ratings(player string) ([]ranking.Rating, error) {
	return all(r.in, ratingFields, selectRatings+`WHERE player = $1 ORDER BY game, bot`, player)
}

func (r reader) RankedRatings(board, game string, bot bool) ([]ranking.Rating, error) {
	return all(r.in, ratingFields, selectRatings+`WHERE player IN (SELECT player FROM standings WHERE board = $1) AND game = $2 AND bot = $3`,
		board, game, flag(bot))
}

func (t tx) PutRating(r ranking.Rating) error {
	return t.do(`
		INSERT INTO ratings (player, game, bot, value, deviation, volatility, updated) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (player, game, bot) DO UPDATE SET value = $4, deviation = $5, volatility = $6, updated = $7`,
		r.Player, r.Game, flag(r.Bot), r.Value, r.Deviation, r.Volatility, millis(r.Updated))
}

func (t tx) AddPair(p ranking.Pair) (int, error) {
	return one(t.in, itself[int], `
		INSERT INTO pairs (a, b, day, games) VALUES ($1, $2, $3, $4)
		ON CONFLICT (a, b) DO UPDATE SET games = CASE pairs.day WHEN $3 THEN pairs.games + $4 ELSE $4 END, day = $3
		RETURNING games`, min(p.A, p.B), max(p.A, p.B), p.Day, p.Games)
}

func (t tx) TakePairs(player string, limit int) ([]ranking.Pair, error) {
	return all(t.in, func(p *ranking.Pair) []any { return []any{&p.A, &p.B, &p.Day, &p.Games} }, `
		DELETE FROM pairs WHERE (a, b) IN (SELECT a, b FROM pairs WHERE a = $1 OR b = $1 LIMIT $2)
		RETURNING a, b, day, games`, player, limit)
}
