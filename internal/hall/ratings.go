package hall

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"arcade.example/arcade/engine/rating"
)

// rateMatch updates the ratings of a two-seat match between two stored players.
func rateMatch(tx Tx, m *Match) error {
	var old [2]Rating
	for i, seat := range m.Seats {
		ratings, err := tx.Ratings(seat.Player)
		if err != nil {
			return err
		}
		old[i], _ = findRating(ratings, m.versusKey(i), m.Ended)
	}
	for i, next := range old {
		next.Rating = next.After(rating.Result{Opponent: old[1-i].Rating, Score: m.points(i)})
		if err := tx.PutRating(next); err != nil {
			return fmt.Errorf("rate seat %d: %w", i, err)
		}
	}
	return nil
}

// points is a seat's result in a two-seat match. Resigning loses, even to a seat that is bust.
func (h *Header) points(seat int) float64 {
	switch {
	case len(h.Resignations) > 0 && h.Resignations[0].Seat == seat:
		return 0
	case len(h.Resignations) > 0 || slices.Equal(h.Winners, []int{seat}):
		return 1
	case len(h.Winners) == 1:
		return 0
	}
	return 0.5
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

// sweeper takes unused ratings off the boards, when somebody looks at those.
type sweeper struct {
	mu    sync.Mutex
	swept map[string]time.Time
}

func (s *sweeper) sweep(store Store, key TallyKey, now time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	board := boardName(Rated, key)
	if now.Sub(s.swept[board]).Abs() < sweepEvery {
		return nil
	}
	ratings, err := store.RankedRatings(board, key.Game, key.Bot)
	if err != nil {
		return err
	}
	lapsed := slices.DeleteFunc(ratings, func(r Rating) bool { return !r.at(now).provisional() })
	for batch := range slices.Chunk(lapsed, sweepBatch) {
		err := store.Update(func(tx Tx) error {
			for _, r := range batch {
				if err := rankAnew(tx, r.Player, now); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	s.swept[board] = now
	return nil
}
