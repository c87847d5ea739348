package ranking

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/stats"
)

const (
	// provisionalAbove is the deviation above which a rating is not ranked.
	provisionalAbove = 110
	// ratingPeriod is the rest that widens a rating's deviation by one step.
	ratingPeriod = 7 * 24 * time.Hour
)

// Rating is a player's strength at one game, as a person or as a bot.
type Rating struct {
	Player string
	Game   string
	Bot    bool
	stats.Rating
	Updated time.Time
}

// rateMatch updates the ratings of a two-seat match between two stored players, and notes the change in its seats.
func rateMatch(tx *db.Tx, m *match.Match) error {
	var old [2]Rating
	for i, seat := range m.Seats {
		ratings, err := RatingsOf(tx, seat.Player)
		if err != nil {
			return err
		}
		old[i], _ = findRating(ratings, versusKey(&m.Header, i), m.Ended)
	}
	for i, next := range old {
		next.Rating = next.After(stats.Result{Opponent: old[1-i].Rating, Score: m.Points(i)})
		if err := putRating(tx, next); err != nil {
			return fmt.Errorf("rate seat %d: %w", i, err)
		}
		before, after := int(math.Round(old[i].Value)), int(math.Round(next.Value))
		m.Seats[i].Rating, m.Seats[i].RatingChange = after, after-before
	}
	return nil
}

// findRating returns a rating as it stands at a time, or else a newcomer's.
func findRating(ratings []Rating, key TallyKey, now time.Time) (Rating, bool) {
	for _, r := range ratings {
		if r.Game == key.Game && r.Bot == key.Bot {
			return r.at(now), true
		}
	}
	return Rating{Player: key.Player, Game: key.Game, Bot: key.Bot, Rating: stats.NewRating(), Updated: now}, false
}

// at is the rating after the rest since its last game.
func (r Rating) at(now time.Time) Rating {
	r.Rating = r.Rest(float64(now.Sub(r.Updated)) / float64(ratingPeriod))
	r.Updated = now
	return r
}

func (r Rating) provisional() bool { return r.Deviation > provisionalAbove }

const selectRatings = `SELECT player, game, bot, value, deviation, volatility, updated FROM ratings `

func ratingFields(r *Rating) []any {
	return []any{&r.Player, &r.Game, (*db.Flag)(&r.Bot), &r.Value, &r.Deviation, &r.Volatility, (*db.Time)(&r.Updated)}
}

// RatingsOf lists a player's ratings.
func RatingsOf(r db.Reader, player string) ([]Rating, error) {
	return db.All(r, ratingFields, selectRatings+`WHERE player = $1 ORDER BY game, bot`, player)
}

// misplacedRatings lists the provisional ratings that are on a game's all-time board, and the sure ones that are not.
func misplacedRatings(r db.Reader, game string, bot bool, now time.Time) ([]Rating, error) {
	const onBoard = selectRatings + `WHERE game = $1 AND bot = $2 AND player IN (SELECT player FROM standings WHERE board = $3) `
	key := TallyKey{Game: game, Bot: bot, Scope: AllTime.scope(now)}
	ranked, err := db.All(r, ratingFields, onBoard, game, db.Flag(bot), boardName(Rated, key))
	if err != nil {
		return nil, err
	}
	// Whoever may be on the rating board is on the board of wins.
	unranked, err := db.All(r, ratingFields, onBoard+`AND deviation <= $4
		AND NOT EXISTS (SELECT 1 FROM standings WHERE board = $5 AND player = ratings.player)`,
		game, db.Flag(bot), boardName(Wins, key), float64(provisionalAbove), boardName(Rated, key))
	ranked = slices.DeleteFunc(ranked, func(r Rating) bool { return !r.at(now).provisional() })
	unranked = slices.DeleteFunc(unranked, func(r Rating) bool { return r.at(now).provisional() })
	return slices.Concat(ranked, unranked), err
}

func putRating(tx *db.Tx, r Rating) error {
	return tx.Exec(`
		INSERT INTO ratings (player, game, bot, value, deviation, volatility, updated) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (player, game, bot) DO UPDATE SET value = $4, deviation = $5, volatility = $6, updated = $7`,
		r.Player, r.Game, db.Flag(r.Bot), r.Value, r.Deviation, r.Volatility, db.Millis(r.Updated))
}

// SweepTopic says that a Sweeper is due.
const SweepTopic pubsub.Topic = "rating-sweep"

const (
	// sweepEvery is how long a rating board may keep someone whose rest has made them provisional.
	sweepEvery = time.Hour
	// sweepBatch is how many players one transaction takes off the boards.
	sweepBatch = 5
)

// Sweeper takes unused ratings off the boards. It puts back any that a wrong clock took off.
type Sweeper struct{ *account.Env }

// Run is the pubsub.Task.
func (s Sweeper) Run(ctx context.Context) (again time.Time, err error) {
	s.Alarms.Set(SweepTopic, sweepEvery)
	for _, game := range s.Games.Games() {
		for _, bot := range []bool{false, true} {
			if err := sweep(s.Background(ctx), game.Info().Name, bot); err != nil {
				return again, err
			}
		}
	}
	return again, nil
}

func sweep(c *account.Caller, game string, bot bool) error {
	now := c.Now()
	misplaced, err := misplacedRatings(c.DB, game, bot, now)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(misplaced, sweepBatch) {
		err := c.DB.Update(func(tx *db.Tx) error {
			for _, r := range batch {
				if err := refresh(tx, r.Player, now); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		c.Bus.Publish(Topic)
		if err := c.Meter.AwaitTurn(); err != nil {
			return err
		}
	}
	return nil
}
