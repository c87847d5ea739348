package enginetest_test

import (
	"fmt"
	"slices"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/enginetest"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/testkit"
)

func TestEveryGameOfTheArcadePasses(t *testing.T) {
	for _, game := range games.All() {
		t.Run(game.Info().Name, func(t *testing.T) { testkit.Check(t, enginetest.Check(game)) })
	}
}

// race is a sound game with no verb of Pig's, until it is given a flaw.
type race struct {
	engine.NoSolver
	flaw       string
	goal, step int
	calls      *int
}

func newRace(flaw string) race { return race{flaw: flaw, goal: 20, calls: new(int)} }

func pick[T any](r race, flaw string, flawed, sound T) T {
	if r.flaw == flaw {
		return flawed
	}
	return sound
}

func (r race) Info() engine.Info {
	return engine.Info{
		Name: "race", Title: pick(r, "no title", "", "Race"), Tagline: "run", Help: []string{"Run."}, Rules: 3,
		Unsolved: r.flaw != "claims a solver",
		Controls: []engine.Control{
			{Verb: "go", Keys: "g", Argument: engine.NumberArgument},
			{Verb: "keep", Keys: "k", Argument: engine.FacesArgument},
			{Verb: "walk", Keys: "wa", Argument: engine.WordArgument},
		},
		Options: []engine.Option{
			{Name: "goal", Values: []int{20, 30}, Default: 20, Value: pick(r, "hides its option", 20, r.goal)},
			{Name: "step", Values: []int{0, 1}, Value: r.step},
		},
	}
}

func (r race) With(option string, value int) engine.Game {
	if option == "goal" {
		r.goal = value
	} else {
		r.step = value
	}
	return r
}

func (r race) Start(seats int) engine.Position {
	return track{race: r, scores: make([]int, seats), out: make([]bool, seats)}
}

type track struct {
	race
	turn   int
	scores []int
	out    []bool
	over   bool
}

func (p track) Legal(seat int) []engine.Action {
	if p.over && p.flaw != "asks when over" || seat != p.turn && p.flaw != "asks everyone" || p.flaw == "asks nobody" {
		return nil
	}
	odd := map[string]engine.Action{"undeclared verb": "fly", "falling faces": "keep 51", "padded number": "go 01", "trailing space": "go ", "repeats": "go 1"}
	if action, flawed := odd[p.flaw]; flawed {
		return []engine.Action{"go 1", action}
	}
	return []engine.Action{"go 1", "go 12", "keep 15", "walk", "walk far-off"}
}

func (p track) Play(_ []engine.Move, roll func(int) int) engine.Position {
	p.scores = pick(p.race, "play mutates", p.scores, slices.Clone(p.scores))
	*p.calls++
	p.scores[p.turn] += roll(pick(p.race, "rolls for seat 0", 0, p.turn)) + p.step + pick(p.race, "keeps a global", *p.calls%7, 0)
	if p.flaw == "panics under both options" && p.goal == 30 && p.step == 1 {
		panic("oops")
	}
	p.over = p.scores[p.turn] >= p.goal && p.flaw != "endless"
	if !p.over {
		p.turn = p.next()
	}
	return p
}

func (p track) next() int {
	seat := (p.turn + 1) % len(p.out)
	for p.out[seat] {
		seat = (seat + 1) % len(p.out)
	}
	return seat
}

func (p track) Resign(seat int) engine.Position {
	p.out = slices.Clone(p.out)
	p.out[pick(p.race, "resigns whoever is asked", p.turn, seat)] = true
	if p.flaw == "resign mutates" {
		p.scores[seat]--
	}
	if p.out[p.turn] {
		p.turn = p.next()
	}
	p.over = p.next() == p.turn && p.flaw != "plays on alone"
	return p
}

func (p track) Scores() []int { return pick(p.race, "one score", p.scores[:1], p.scores) }

func (p track) Result() ([]int, bool) {
	if !p.over {
		return nil, false
	}
	return []int{pick(p.race, "wrong winner", len(p.out), p.turn)}, true
}

func (p track) Habit(int, engine.Level) engine.Action {
	if p.flaw == "fickle habit" {
		*p.calls++
		return p.Legal(p.turn)[*p.calls%5]
	}
	return pick[engine.Action](p.race, "illegal habit", "go 3", "go 1")
}

func (p track) Details() engine.Details {
	return engine.Details{Status: pick(p.race, "one status", []string{"up"}, nil)}
}

func (p track) Tell(step engine.Step) string {
	return pick(p.race, "two lines", "ran\nfar", fmt.Sprint("ran ", step.Faces))
}

func (p track) Advice(int) string { return pick(p.race, "no advice", "", "Run.") }

func TestASoundGamePassesWhateverItsOptionsAreSetTo(t *testing.T) {
	testkit.Check(t, enginetest.Check(newRace("")), enginetest.Check(newRace("").With("goal", 30)))
}

func TestEachFlawIsNamedWithItsRemedy(t *testing.T) {
	for flaw, want := range map[string]string{
		"no title":                  "it needs a Title",
		"hides its option":          "Info must give each option's Value",
		"panics under both options": "in race goal=30 step=1 with 2 seats",
		"claims a solver":           "sets Unsolved in Info",
		"endless":                   "has not ended",
		"asks when over":            "Legal must then be empty",
		"asks everyone":             "Legal must be empty out of turn",
		"asks nobody":               "no seat has a move",
		"undeclared verb":           `add the verb "fly"`,
		"falling faces":             "in rising order",
		"padded number":             "no sign or leading zero",
		"trailing space":            `typing "g " gives "go"`,
		"repeats":                   "each move once",
		"play mutates":              "Play changed the position",
		"resign mutates":            "Resign changed the position",
		"rolls for seat 0":          "Play calls roll(0)",
		"keeps a global":            "must depend only on the moves and on roll",
		"resigns whoever is asked":  "resigned",
		"plays on alone":            "once one seat is left",
		"one score":                 "one for each of the 2 seats",
		"one status":                "1 of Status",
		"wrong winner":              "Result must name seats",
		"illegal habit":             `Habit is "go 3"`,
		"fickle habit":              "the record does not verify",
		"two lines":                 "Tell returns",
		"no advice":                 "the Advice is",
	} {
		t.Run(flaw, func(t *testing.T) { testkit.ErrorContains(t, enginetest.Check(newRace(flaw)), want) })
	}
}

// skewed is Pig with every Worth multiplied.
type skewed struct {
	pig.Game
	engine.Position
	factor float64
}

func (s skewed) at(p engine.Position) engine.Position { return skewed{Position: p, factor: s.factor} }

func (s skewed) Start(seats int) engine.Position { return s.at(s.Game.Start(seats)) }

func (s skewed) Play(moves []engine.Move, roll func(int) int) engine.Position {
	return s.at(s.Position.Play(moves, roll))
}

func (s skewed) Worth(seat int, action engine.Action) float64 {
	return s.factor * s.Position.Worth(seat, action)
}

func TestAWrongSolverIsFound(t *testing.T) {
	testkit.ErrorContains(t, enginetest.Check(skewed{factor: 0.999}), "mend the solver")
	testkit.ErrorContains(t, enginetest.Check(skewed{factor: 100}), "a chance from 0 to 1")
}

// stoppable is Pig with a third move, stop, which holds. Its Worth is wrong at one turn total.
type stoppable struct {
	pig.Game
	engine.Position
	wrongAt int
}

func (s stoppable) Info() engine.Info {
	info := s.Game.Info()
	info.Options, info.Controls = nil, append(info.Controls, engine.Control{Verb: "stop", Keys: "o"})
	return info
}

func (s stoppable) at(p engine.Position) engine.Position {
	s.Position = p
	return s
}

func (s stoppable) Start(seats int) engine.Position { return s.at(s.Game.Start(seats)) }

func (s stoppable) Resign(seat int) engine.Position { return s.at(s.Position.Resign(seat)) }

func (s stoppable) Legal(seat int) []engine.Action {
	legal := s.Position.Legal(seat)
	if len(legal) == 2 {
		return append(legal, "stop")
	}
	return legal
}

func asHold(action engine.Action) engine.Action {
	if action == "stop" {
		return engine.Hold
	}
	return action
}

func (s stoppable) Play(moves []engine.Move, roll func(int) int) engine.Position {
	return s.at(s.Position.Play([]engine.Move{{Seat: moves[0].Seat, Action: asHold(moves[0].Action)}}, roll))
}

func (s stoppable) Tell(step engine.Step) string {
	step.Action = asHold(step.Action)
	return s.Position.Tell(step)
}

func (s stoppable) Worth(seat int, action engine.Action) float64 {
	if action == "stop" && *s.Details().TurnTotal == s.wrongAt {
		return 0
	}
	return s.Position.Worth(seat, asHold(action))
}

func TestARareFlawIsFoundInAGameOfThreeMoves(t *testing.T) {
	testkit.Check(t, enginetest.Check(stoppable{}))
	testkit.ErrorContains(t, enginetest.Check(stoppable{wrongAt: 19}), `the Worth of "stop" is 0`)
}

// twoFaced is Pig with Worths that are not its Worth.
type twoFaced struct {
	pig.Game
	engine.Position
}

func (f twoFaced) Start(seats int) engine.Position { return twoFaced{Position: f.Game.Start(seats)} }

func (f twoFaced) Worths(seat int) []float64 { return []float64{f.Position.Worth(seat, engine.Roll)} }

func (twoFaced) Worth(int, engine.Action) float64 { return 0 }

func TestWorthAndWorthsMustAgree(t *testing.T) {
	testkit.ErrorContains(t, enginetest.Check(twoFaced{}), "Worths must give the same")
}
