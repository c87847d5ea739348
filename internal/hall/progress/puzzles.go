package progress

import (
	"slices"
	"time"

	"arcade.example/arcade/engine"
)

// AddPuzzleRun takes in a run of so many solved puzzles.
func (r *Record) AddPuzzleRun(solved int, now time.Time) {
	r.raise(bestPuzzleRun, solved)
	for badge, needs := range map[string]int{puzzler: puzzlerRun, oracle: oracleRun} {
		if solved >= needs {
			r.award(badge, Award{At: now})
		}
	}
}

// EarnedByRun lists the badges that a run of puzzles adds to those of the best run before it.
func EarnedByRun(games *engine.Catalog, solved, bestBefore int, now time.Time) []Badge {
	var had, has Record
	had.AddPuzzleRun(bestBefore, now)
	has.AddPuzzleRun(solved, now)
	return slices.DeleteFunc(Earned(Badges(games, has)), func(b Badge) bool { return !had.Badges[b.Name].At.IsZero() })
}

// BestPuzzleRun is the most puzzles that the player has solved in a run.
func (r Record) BestPuzzleRun() int { return r.Bests[bestPuzzleRun] }
