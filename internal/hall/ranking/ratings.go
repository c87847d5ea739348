package ranking

import (
	"fmt"
	"math"
	"slices"
	"time"

	"arcade.example/arcade/engine/rating"
	"arcade.example/arcade/internal/hall/match"
)

const (
	// provisionalAbove is the deviation above which a rating is not ranked.
	provisionalAbove = 110
	// ratingPeriod is the rest that widens a rating's deviation by one step.
	ratingPeriod = 7 * 24 * time.Hour
)

// rateMatch updates the ratings of a two-seat match between two stored players, and notes the change in its seats.
func rateMatch(tx Tx, m *match.Match) error {
	var old [2]Rating
	for i, seat := range m.Seats {
		ratings, err := tx.Ratings(seat.Player)
		if err != nil {
			return err
		}
		old[i], _ = findRating(ratings, versusKey(&m.Header, i), m.Ended)
	}
	for i, next := range old {
		next.Rating = next.After(rating.Result{Opponent: old[1-i].Rating, Score: m.Points(i)})
		if err := tx.PutRating(next); err != nil {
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
	return Rating{Player: key.Player, Game: key.Game, Bot: key.Bot, Rating: rating.New(), Updated: now}, false
}

// at is the rating after the rest since its last game.
func (r Rating) at(now time.Time) Rating {
	r.Rating, r.Updated = r.Rest(float64(now.Sub(r.Updated))/float64(ratingPeriod)), now
	return r
}

func (r Rating) provisional() bool { return r.Deviation > provisionalAbove }

// sweepEvery is how long a rating board may keep someone whose rest has made them provisional.
const sweepEvery = time.Hour

// sweepBatch is how many players one transaction takes off the boards.
const sweepBatch = 5

// sweep takes unused ratings off a board, when somebody looks at it.
func (s *Boards) sweep(key TallyKey, now time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	board := boardName(Rated, key)
	if now.Sub(s.swept[board]).Abs() < sweepEvery {
		return nil
	}
	ratings, err := s.Store.RankedRatings(board, key.Game, key.Bot)
	if err != nil {
		return err
	}
	lapsed := slices.DeleteFunc(ratings, func(r Rating) bool { return !r.at(now).provisional() })
	for batch := range slices.Chunk(lapsed, sweepBatch) {
		err := s.Update(func(tx Tx) error {
			for _, r := range batch {
				if err := Refresh(tx, r.Player, now); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if s.swept == nil {
		s.swept = map[string]time.Time{}
	}
	s.swept[board] = now
	return nil
}
