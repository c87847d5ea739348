package trial

import (
	"reflect"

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
	return &judge{game: game, solved: review.Covers(game, 2), simultaneous: game.Info().Simultaneous, prospects: map[round]float64{}}
}

// weigh returns a game as one seat's sample, and adds to the habits of both.
func (j *judge) weigh(end ending, seats [2]*entrant, seat int) sample {
	s := sample{result: 0.5, unfinished: end.stopped || end.forfeited != nobody}
	if winners, _ := end.match.Position().Result(); len(winners) == 1 {
		s.result = 0
		if winners[0] == seat {
			s.result = 1
		}
	}
	if !j.solved {
		return s
	}
	analysis := review.Analyse(j.game, end.match)
	for at, e := range seats {
		e.habits.add(j.game, end.match, analysis, at)
	}
	switch {
	case analysis.Unit == engine.Points:
		s.luck = analysis.Sides[seat].Luck - analysis.Sides[1-seat].Luck
	case j.simultaneous:
		s.luck = j.diceLuck(end.match, analysis) * float64(1-2*seat)
	default:
		s.luck = analysis.Sides[seat].Luck
	}
	return s
}

// diceLuck is seat 0's luck from the dice alone. A review also counts as luck how two
// secret choices meet, but between two bots that does not average to nothing.
func (j *judge) diceLuck(match engine.Match, analysis review.Analysis) (luck float64) {
	before := j.game.Start(2)
	for i, event := range match.Events(0) {
		if action := event.Steps[0].Action; action != engine.Cut && action != engine.Resign {
			luck += analysis.Moments[i].Chance - j.prospect(before, event.Steps)
		}
		before = event.After
	}
	return luck
}

// prospect is seat 0's chance once the moves are known, and before the dice are.
func (j *judge) prospect(before engine.Position, steps []engine.Step) float64 {
	key, moves := round{before: before}, make([]engine.Move, len(steps))
	for i, step := range steps {
		moves[i], key.actions[step.Seat] = engine.Move{Seat: step.Seat, Action: step.Action}, step.Action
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
		if thrown++; thrown <= len(faces) {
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
