package ranking

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/text/cells"
	"arcade.example/arcade/internal/text/plaintext"
)

const (
	// maxSeasons bounds the places that hiding or linking a player rewrites.
	maxSeasons     = 100
	maxSeasonWidth = 30

	// seasonScope begins the scope of every season's tallies.
	seasonScope = boardScope + "season-"
)

// Season is a stretch of play with boards of its own. It lasts until the next begins.
type Season struct {
	Number  int       `json:"number"`
	Name    string    `json:"name"`
	Started time.Time `json:"started"`
}

func (s Season) scope() string { return fmt.Sprint(seasonScope, s.Number) }

func (s Season) called(name string) bool { return strings.EqualFold(s.Name, SeasonName(name)) }

// SeasonName is a typed name as it is stored and looked up. It is empty for text that is no name.
func SeasonName(typed string) string {
	name, _ := plaintext.Clean(typed)
	return norm.NFC.String(name)
}

// StartSeason begins a season. Every match that ends from now on counts in it.
func StartSeason(tx *db.Tx, name string, now time.Time) (Season, error) {
	seasons, err := ReadSeasons(tx, maxSeasons)
	season := Season{len(seasons) + 1, SeasonName(name), now}
	switch width := cells.Width(season.Name); {
	case err != nil:
		return season, err
	case width < 1 || width > maxSeasonWidth:
		return season, fault.Refuse(fault.Invalid, "A season's name has 1 to %d characters.", maxSeasonWidth)
	case slices.ContainsFunc(seasons, func(s Season) bool { return s.called(name) }):
		return season, fault.Refuse(fault.NameTaken, "A season already has that name.")
	case len(seasons) == maxSeasons:
		return season, fault.Refuse(fault.TooMany, "An arcade has at most %d seasons.", maxSeasons)
	}
	return season, tx.Exec(`INSERT INTO seasons (number, name, started) VALUES ($1, $2, $3)`,
		season.Number, db.Text(season.Name), db.Millis(now))
}

// Seasons lists the seasons, the one under way first.
func (b *Boards) Seasons() ([]Season, error) {
	seasons, err := ReadSeasons(b.DB, maxSeasons)
	return seasons, b.Report(err)
}

// scopeOf returns the scope of a board's period, and names the seasons on a season's board.
// It is empty if no season has begun.
func (b *Boards) scopeOf(board *Board, season string) (string, error) {
	if board.Period != ThisSeason {
		return board.Period.scope(b.Now()), nil
	}
	seasons, err := b.Seasons()
	if err != nil || len(seasons) == 0 && season == "" {
		return "", err
	}
	for _, each := range seasons {
		board.Seasons = append(board.Seasons, each.Name)
	}
	at := slices.IndexFunc(seasons, func(s Season) bool { return season == "" || s.called(season) })
	if at < 0 {
		return "", fault.Refuse(fault.NotFound, "No season has that name. With --period season, scores lists them.")
	}
	board.Season = seasons[at].Name
	return seasons[at].scope(), nil
}

// countInSeason adds a result to the season under way, and returns its tally if there is one.
// The tally keeps the rating, so that a season's board stays as it ended.
func countInSeason(tx *db.Tx, result Tally, now time.Time) ([]Tally, error) {
	seasons, err := ReadSeasons(tx, 1)
	if err != nil || len(seasons) == 0 {
		return nil, err
	}
	result.Scope = seasons[0].scope()
	if result.Rated > 0 {
		ratings, err := RatingsOf(tx, result.Player)
		if err != nil {
			return nil, err
		}
		if r, _ := findRating(ratings, result.TallyKey, now); !r.provisional() {
			result.Rating = int(math.Round(r.Value))
		}
	}
	sum, err := addTally(tx, result)
	return []Tally{sum}, err
}

func (t Tally) inSeason() bool { return strings.HasPrefix(t.Scope, seasonScope) }

// ReadSeasons lists the latest first.
func ReadSeasons(r db.Reader, limit int) ([]Season, error) {
	return db.All(r, func(s *Season) []any { return []any{&s.Number, &s.Name, (*db.Time)(&s.Started)} },
		`SELECT number, name, started FROM seasons ORDER BY number DESC LIMIT $1`, limit)
}
