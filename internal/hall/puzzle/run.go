package puzzle

import (
	"math/rand/v2"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// remembered is how many of a run's last puzzles are kept from coming again.
const remembered = 50

// Run is one puzzle after another. It is for one goroutine.
type Run struct {
	// Current is the puzzle being asked or just answered, and Number counts it from 1.
	Current Puzzle
	Number  int
	Solved  int
	// Length is that of a run of the player's own slips, which goes on after a miss. It is 0 for any other.
	Length int
	// BestBefore is the player's best run before this one.
	BestBefore int

	games  []engine.Game
	random *rand.Rand
	// queue is the slips to come, or else the puzzles seen.
	queue  []Puzzle
	missed bool
	keep   func(solved int) error
}

// NewRun goes on until the first miss. keep hears of each new best. Call Next first.
func NewRun(games []engine.Game, seed [32]byte, best int, keep func(solved int) error) *Run {
	r := &Run{games: slices.Clone(games), random: rand.New(rand.NewChaCha8(seed)), BestBefore: best, keep: keep}
	r.random.Shuffle(len(r.games), func(a, b int) { r.games[a], r.games[b] = r.games[b], r.games[a] })
	return r
}

// RunOf goes through some slips.
func RunOf(slips []Puzzle) *Run { return &Run{queue: slips, Length: len(slips)} }

// Best is the player's best run, this one included.
func (r *Run) Best() int { return max(r.BestBefore, r.Solved) }

// Over says, once Current is answered, that nothing follows it.
func (r *Run) Over() bool { return r.Length == 0 && r.missed || r.Length > 0 && r.Number == r.Length }

// Next moves on to another puzzle, and says whether there is one.
func (r *Run) Next() bool {
	switch {
	case r.Over():
		return false
	case r.Length > 0:
		r.Current = r.queue[r.Number]
		r.Number++
		return true
	}
	// A game may have no puzzle to give, so each is asked twice.
	for turn := range 2 * len(r.games) {
		if next, found := Find(r.games[(r.Number+turn)%len(r.games)], r.Solved, r.random, r.queue); found {
			r.Current = next
			r.Number++
			r.queue = append(r.queue[max(len(r.queue)-remembered, 0):], Puzzle{Odds: next.Odds})
			return true
		}
	}
	return false
}

// Check refuses a move that is not legal in Current.
func (r *Run) Check(action engine.Action) error {
	if p := r.Current; !slices.Contains(p.Position.Legal(p.Seat), action) {
		return fault.Refuse(fault.IllegalMove, "%s", match.WhyNot(p.Game, p.Position, p.Seat, action))
	}
	return nil
}

// Answer takes a legal move for Current. An error is only that of keeping a new best.
func (r *Run) Answer(action engine.Action) (right bool, err error) {
	r.missed = !r.Current.Right(action)
	if r.missed {
		return false, nil
	}
	r.Solved++
	if r.Length == 0 && r.Solved > r.BestBefore {
		err = r.keep(r.Solved)
	}
	return true, err
}

// Only is the game of a run that has but one, and otherwise nil.
func (r *Run) Only() engine.Game {
	if len(r.games) != 1 {
		return nil
	}
	return r.games[0]
}
