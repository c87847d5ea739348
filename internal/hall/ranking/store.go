package ranking

import (
	"time"

	"arcade.example/arcade/engine/rating"
	"arcade.example/arcade/internal/hall/account"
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

// Rating is a player's strength at one game, as a person or as a bot.
type Rating struct {
	Player string
	Game   string
	Bot    bool
	rating.Rating
	Updated time.Time
}

// Pair is how many matches two players have had on a UTC day. A player's matches
// with guests, who cannot be told apart, are a pair of that player twice.
type Pair struct {
	A, B, Day string
	Games     int
}

// Standing is a row of a board. The store fills in Name and Rank, which is one
// more than the number of rows with a higher score.
type Standing struct {
	Board  string
	Player string
	Name   string
	Rank   int
	Score  int64
	Played int
	Wins   int
}

// Reader is what ranking reads from the store.
type Reader interface {
	SeasonReader
	Player(id string) (account.Player, error)
	// Tally returns a tally with only its key set when there is none.
	Tally(key TallyKey) (Tally, error)
	// Tallies lists a player's tallies whose scope starts with scopePrefix.
	Tallies(player, scopePrefix string) ([]Tally, error)
	Ratings(player string) ([]Rating, error)
	// RankedRatings lists the ratings behind a board.
	RankedRatings(board, game string, bot bool) ([]Rating, error)
	// Top lists a board by highest score, then fewest played, then player id.
	Top(board string, limit int) ([]Standing, error)
	// Standing takes no longer on a board with more players. It may return fault.ErrMissing.
	Standing(board, player string) (Standing, error)
}

// Tx is one transaction. A Put adds or replaces.
type Tx interface {
	Reader
	SeasonTx
	PutTally(tally Tally) error
	// TakeTallies deletes and returns some of what Tallies lists.
	TakeTallies(player, scopePrefix string, limit int) ([]Tally, error)
	PutRating(rating Rating) error
	PutStanding(standing Standing) error
	DeleteStanding(board, player string) error
	// DeleteStandings deletes some of a player's, and counts them.
	DeleteStandings(player string, limit int) (int, error)
	// IsTry says that a match is a player's try at the daily of a date.
	IsTry(date, player, match string) (bool, error)
	// AddPair adds to a pair's games of a day, and returns the sum. Only their latest day is kept.
	AddPair(pair Pair) (int, error)
	// TakePairs deletes and returns some of a player's pairs.
	TakePairs(player string, limit int) ([]Pair, error)
}
