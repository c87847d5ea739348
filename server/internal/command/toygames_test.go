package command_test

import (
	"fmt"
	"slices"

	"arcade.example/arcade/engine"
)

// toy is a game whose moves are always the same and score their own worth in
// points. The first to its goal wins.
type toy struct {
	engine.NoSolver
	info   engine.Info
	legal  []engine.Action
	points func(argument string) int
}

func newToy(name, title string, control engine.Control, points func(string) int, arguments ...string) toy {
	t := toy{points: points, info: engine.Info{
		Name: name, Title: title, Tagline: "a toy", Help: []string{"Score points."}, Rules: 1, Unsolved: true,
		Controls: []engine.Control{control, {Verb: "pass", Keys: "p", Help: "score nothing"}},
		Options:  []engine.Option{{Name: "goal", Help: "the score that wins", Values: []int{5, 10, 20}, Default: 10, Value: 10}},
	}}
	for _, argument := range arguments {
		t.legal = append(t.legal, control.Verb+" "+engine.Action(argument))
	}
	t.legal = append(t.legal, "pass")
	return t
}

func digitSum(digits string) (sum int) {
	for _, digit := range digits {
		sum += int(digit - '0')
	}
	return sum
}

// climb takes a number.
func climb() toy {
	return newToy("climb", "Climb", engine.Control{Verb: "jump", Keys: "j", Argument: engine.NumberArgument, Help: "go up so far"}, digitSum, "1", "2", "3")
}

// keeper takes faces, and has an option of its own.
func keeper() toy {
	t := newToy("keeper", "Keeper", engine.Control{Verb: "keep", Keys: "k", Argument: engine.FacesArgument}, digitSum, "1", "15", "155")
	t.info.Options = append(t.info.Options, engine.Option{Name: "dice", Help: "the dice", Values: []int{1, 2, 3, 4, 5, 6}, Default: 6, Value: 6})
	return t
}

// boxes takes a word, and is solved: the longer the word, the better.
func boxes() toy {
	t := newToy("boxes", "Boxes", engine.Control{Verb: "score", Keys: "s", Argument: engine.WordArgument},
		func(box string) int { return len(box) }, "ones", "fives", "threes", "chance", "full-house")
	t.info.Unsolved, t.info.Numbers = false, []string{"MINE", "THEIRS", "UPPER"}
	return t
}

// auction takes a number from every seat at once.
func auction() toy {
	t := newToy("auction", "Auction", engine.Control{Verb: "bid", Keys: "b", Argument: engine.NumberArgument}, digitSum, "1", "2", "12")
	t.info.Simultaneous = true
	return t
}

func (t toy) Info() engine.Info { return t.info }

func (t toy) With(name string, value int) engine.Game {
	t.info.Options = slices.Clone(t.info.Options)
	t.info.Options[slices.IndexFunc(t.info.Options, func(o engine.Option) bool { return o.Name == name })].Value = value
	return t
}

func (t toy) Start(int) engine.Position { return toyPosition{toy: t} }

func (t toy) Setup(numbers []int, _ bool) (engine.Position, error) {
	return toyPosition{toy: t, scores: [2]int(numbers)}, nil
}

// toyPosition has two seats.
type toyPosition struct {
	toy
	scores  [2]int
	turn    int
	winners []int
}

func (p toyPosition) goal() int { return p.info.Options[0].Value }

func (p toyPosition) Legal(seat int) []engine.Action {
	if p.winners != nil || seat != p.turn && !p.info.Simultaneous {
		return nil
	}
	return p.legal
}

func (p toyPosition) Play(moves []engine.Move, _ func(int) int) engine.Position {
	for _, move := range moves {
		_, argument := move.Action.Split()
		p.scores[move.Seat] += p.points(argument)
		if p.scores[move.Seat] >= p.goal() {
			p.winners = append(p.winners, move.Seat)
		}
	}
	p.turn = 1 - p.turn
	return p
}

func (p toyPosition) Worth(seat int, action engine.Action) float64 {
	_, argument := action.Split()
	return min(float64(p.scores[seat]+p.points(argument))/float64(p.goal()), 1)
}

func (p toyPosition) Resign(seat int) engine.Position {
	p.winners = []int{1 - seat}
	return p
}

func (p toyPosition) Details() engine.Details {
	status := []string{"low", "low"}
	for seat, score := range p.scores {
		if 2*score > p.goal() {
			status[seat] = "high"
		}
	}
	return engine.Details{Status: status}
}

func (p toyPosition) Scores() []int                         { return p.scores[:] }
func (p toyPosition) Result() ([]int, bool)                 { return p.winners, p.winners != nil }
func (p toyPosition) Habit(int, engine.Level) engine.Action { return p.legal[0] }
func (p toyPosition) Tell(step engine.Step) string          { return "played " + string(step.Action) }
func (p toyPosition) Advice(int) string                     { return fmt.Sprintf("Get to %d.", p.goal()) }
