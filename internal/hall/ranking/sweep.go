package ranking

import (
	"context"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/pubsub"
)

// SweepTopic says that a Sweeper is due.
const SweepTopic pubsub.Topic = "rating-sweep"

const (
	// sweepEvery is how long a rating board may keep someone whose rest has made them provisional.
	sweepEvery = time.Hour
	// sweepBatch is how many players one transaction takes off the boards.
	sweepBatch = 5
)

// Sweeper takes unused ratings off the boards.
type Sweeper struct {
	*account.Env
	next pubsub.Alarm
}

// Run is the pubsub.Task.
func (s *Sweeper) Run(ctx context.Context) (again time.Time, err error) {
	s.next.Set(s.Clock, sweepEvery, s.Bus, SweepTopic)
	for _, game := range s.Games.Games() {
		for _, period := range []Period{AllTime, ThisWeek} {
			for _, bot := range []bool{false, true} {
				key := TallyKey{Game: game.Info().Name, Bot: bot, Scope: period.scope(s.Now())}
				if err := sweep(s.Background(ctx), key); err != nil {
					return again, err
				}
			}
		}
	}
	return again, nil
}

// Close stops the timer, after the last Run.
func (s *Sweeper) Close() { s.next.Stop() }

func sweep(c *account.Caller, key TallyKey) error {
	now := c.Now()
	ratings, err := rankedRatings(c.DB, boardName(Rated, key), key.Game, key.Bot)
	if err != nil {
		return err
	}
	lapsed := slices.DeleteFunc(ratings, func(r Rating) bool { return !r.at(now).provisional() })
	for batch := range slices.Chunk(lapsed, sweepBatch) {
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
