package ranking

import (
	"errors"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
)

// TallyKey says which matches a tally counts.
type TallyKey struct {
	Player string `json:"-"`
	Game   string `json:"game"`
	Bot    bool   `json:"bot"`
	// Scope is an opponent, as in "vs/easy", or a board's period, as in "board/2026-W52".
	Scope string `json:"scope"`
}

// Tally is a running count of results.
type Tally struct {
	TallyKey
	Played int `json:"played"`
	Wins   int `json:"wins"`
	// Conceded counts the matches that an opponent won, shared wins too.
	Conceded int `json:"conceded"`
	// Rated counts the matches that changed a rating.
	Rated int `json:"rated"`
	// Judged counts the matches that Decisions and Cost come from.
	Judged    int     `json:"judged"`
	Decisions int     `json:"decisions"`
	Cost      float64 `json:"cost"`
	// Alone counts the games with one seat, which Played does not, and Best is their top score.
	Alone int `json:"alone,omitempty"`
	Best  int `json:"best,omitempty"`
	// Rating, in a season's tally, is the last in that season that was not provisional.
	Rating int `json:"rating,omitempty"`
}

const (
	tallyColumns  = `player, game, bot, scope, played, wins, conceded, rated, judged, decisions, cost, alone, best, rating`
	selectTallies = `SELECT ` + tallyColumns + ` FROM tallies `
)

func tallyFields(t *Tally) []any {
	return []any{
		&t.Player, &t.Game, (*db.Flag)(&t.Bot), &t.Scope, &t.Played, &t.Wins, &t.Conceded,
		&t.Rated, &t.Judged, &t.Decisions, &t.Cost, &t.Alone, &t.Best, &t.Rating,
	}
}

// readTally returns a tally with only its key set when there is none.
func readTally(r db.Reader, key TallyKey) (Tally, error) {
	tally, err := db.One(r, tallyFields, selectTallies+`WHERE player = $1 AND game = $2 AND bot = $3 AND scope = $4`,
		key.Player, key.Game, db.Flag(key.Bot), key.Scope)
	if errors.Is(err, fault.ErrMissing) {
		return Tally{TallyKey: key}, nil
	}
	return tally, err
}

// TalliesOf lists a player's tallies whose scope starts with scopePrefix.
func TalliesOf(r db.Reader, player, scopePrefix string) ([]Tally, error) {
	return db.All(r, tallyFields, selectTallies+`WHERE player = $1 AND substr(scope, 1, length($2)) = $2 ORDER BY game, bot, scope`,
		player, scopePrefix)
}

func putTally(tx *db.Tx, tally Tally) error {
	return tx.Exec(`
		INSERT INTO tallies (`+tallyColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
		ON CONFLICT (player, game, bot, scope) DO UPDATE
		SET played = $5, wins = $6, conceded = $7, rated = $8, judged = $9, decisions = $10, cost = $11, alone = $12, best = $13, rating = $14`,
		tally.Player, tally.Game, db.Flag(tally.Bot), tally.Scope,
		tally.Played, tally.Wins, tally.Conceded, tally.Rated, tally.Judged, tally.Decisions, tally.Cost, tally.Alone, tally.Best, tally.Rating)
}

// takeTallies deletes and returns some of what TalliesOf lists.
func takeTallies(tx *db.Tx, player, scopePrefix string, limit int) ([]Tally, error) {
	return db.All(tx, tallyFields, `
		DELETE FROM tallies WHERE player = $1 AND (game, bot, scope) IN (
			SELECT game, bot, scope FROM tallies WHERE player = $1 AND substr(scope, 1, length($2)) = $2 LIMIT $3)
		RETURNING `+tallyColumns, player, scopePrefix, limit)
}
