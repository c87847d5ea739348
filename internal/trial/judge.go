package trial

import (
	"math"
	"reflect"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
)

// judge reviews games, for their luck and for the bots' habits.
type judge struct {
	game                 engine.Game
	solved, simultaneous bool
	// prospects remembers the answers of prospect, which plays up to 1,296 throws.
	prospects map[round]float64
}

// round is a position and what each seat chose in it.
type round struct {
	before  engine.Position
	actions [2]engine.Action
}

func newJudge(game engine.Game) *judge {
	return &judge{
		game: game, solved: review.Covers(game, 2), simultaneous: game.Info().Simultaneous,
		prospects: map[round]float64{},
	}
}

// weigh returns a game as one seat's sample. If nobody quit, it adds to the habits of both.
func (j *judge) weigh(end ending, seats [2]*entrant, seat int) sample {
	s := sample{seat: seat, result: end.result(seat), quit: end.quitter == seat, otherQuit: end.quitter == 1-seat}
	s.byPlay = s.result
	s.midway = end.quitter != nobody && hasMoved(end.played, end.quitter)
	if !j.solved {
		return s
	}
	analysis := review.Analyse(j.game, end.played)
	if end.quitter == nobody {
		for at, e := range seats {
			e.habits.add(j.game, end.played, analysis, at)
		}
	}
	if end.stopped {
		return s // a draw, whatever the dice did
	}
	mine, theirs := analysis.Sides[seat], analysis.Sides[1-seat]
	if analysis.Unit == engine.Points {
		s.luck = mine.Luck - theirs.Luck
		s.byPlay = chanceOfLead(theirs.Cost-mine.Cost, analysis)
		return s
	}
	s.luck = mine.Luck
	if j.simultaneous {
		s.luck = j.diceLuck(end.played, analysis) * float64(1-2*seat)
	}
	s.byPlay = s.result - s.luck - (mine.Start - 0.5)
	return s
}

func hasMoved(match engine.Match, seat int) bool {
	return slices.ContainsFunc(match.Events(0), func(event engine.Event) bool {
		return slices.ContainsFunc(event.Steps, func(step engine.Step) bool { return step.Seat == seat })
	})
}

// chanceOfLead is how often a lead in points would hold against new dice that swing as much as a game's did.
// It takes their sum to be normal.
func chanceOfLead(lead float64, analysis review.Analysis) float64 {
	variance := engine.Tie
	for _, moment := range analysis.Moments {
		variance += moment.Luck * moment.Luck
	}
	return math.Erfc(-lead/math.Sqrt(2*variance)) / 2
}

// diceLuck is seat 0's luck from the dice alone. A review also counts as luck how two
// secret choices meet, but between two bots that does not average to nothing.
func (j *judge) diceLuck(match engine.Match, analysis review.Analysis) (luck float64) {
	before := j.game.Start(2)
	for i, event := range match.Events(0) {
		if event.Steps[0].Action != engine.Cut {
			luck += analysis.Moments[i].Chance - j.prospect(before, event.Steps)
		}
		before = event.After
	}
	return luck
}

// prospect is seat 0's chance once the moves are known, and before the dice are.
func (j *judge) prospect(before engine.Position, steps []engine.Step) float64 {
	key := round{before: before}
	moves := make([]engine.Move, len(steps))
	for i, step := range steps {
		moves[i] = engine.Move{Seat: step.Seat, Action: step.Action}
		key.actions[step.Seat] = step.Action
	}
	if !reflect.ValueOf(before).Comparable() {
		return meanChance(before, moves, nil)
	}
	chance, known := j.prospects[key]
	if !known {
		chance = meanChance(before, moves, nil)
		j.prospects[key] = chance
	}
	return chance
}

// meanChance averages over every throw that begins with faces.
func meanChance(before engine.Position, moves []engine.Move, faces []int) float64 {
	const sides = 6
	thrown := 0
	after := before.Play(moves, func(int) int {
		thrown++
		if thrown <= len(faces) {
			return faces[thrown-1]
		}
		return 1
	})
	if thrown <= len(faces) {
		return engine.Chance(after, 0)
	}
	sum := 0.0
	for face := 1; face <= sides; face++ {
		sum += meanChance(before, moves, append(faces, face))
	}
	return sum / sides
}
