package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/testkit"
)

// toy is an unsolved game with no presenter: seats take turns to add dice to their scores.
type toy struct {
	engine.NoSolver
	name, title string
	goal        int
	controls    []engine.Control
	// moves are always legal.
	moves []engine.Action
}

// hog throws as many dice as the player says.
func hog(title string) toy {
	g := toy{name: strings.ToLower(title), title: title, goal: 100, controls: []engine.Control{{Verb: "roll", Keys: "r", Argument: engine.NumberArgument, Help: "throw that many dice"}}}
	for dice := 10; dice > 0; dice-- {
		g.moves = append(g.moves, engine.Action("roll "+strconv.Itoa(dice)))
	}
	return g
}

// medley takes faces, words and nothing. Its f is also the waiting room's key.
func medley() toy {
	return toy{
		name: "medley", title: "Medley", goal: 100,
		controls: []engine.Control{
			{Verb: "keep", Keys: "k", Argument: engine.FacesArgument},
			{Verb: "score", Keys: "s", Argument: engine.WordArgument},
			{Verb: "flood", Keys: "f"},
		},
		moves: []engine.Action{"flood", "score ones", "score full-house", "score small-straight", "score large-straight", "keep 1", "keep 11", "keep 115", "keep 15"},
	}
}

func (g toy) Info() engine.Info {
	return engine.Info{
		Name: g.name, Title: g.title, Tagline: "first to " + strconv.Itoa(g.goal), Rules: 1, Unsolved: true, Controls: g.controls,
		Help:    []string{"Throw some dice and add them to your score. Whoever reaches the goal first wins."},
		Options: []engine.Option{{Name: "goal", Help: "the score that wins", Values: []int{50, 100}, Default: 100, Value: g.goal}},
	}
}

func (g toy) With(_ string, goal int) engine.Game {
	g.goal = goal
	return g
}

func (g toy) Start(seats int) engine.Position { return toyPosition{game: g, seats: seats} }

type toyPosition struct {
	engine.NoSolver
	game        toy
	seats, turn int
	scores      [engine.MaxSeats]int
	resigned    [engine.MaxSeats]bool
	over        bool
}

func (p toyPosition) Legal(seat int) []engine.Action {
	return pick(p.over || seat != p.turn, nil, p.game.moves)
}

func (p toyPosition) Play(moves []engine.Move, roll func(int) int) engine.Position {
	verb, argument := moves[0].Action.Split()
	dice := map[engine.Action]int{"keep": 6 - len(argument), "flood": 15}[verb]
	if verb == "roll" {
		dice = testkit.Must(strconv.Atoi(argument))
	}
	for range dice {
		p.scores[p.turn] += roll(p.turn)
	}
	p.over = p.scores[p.turn] >= p.game.goal
	if p.over {
		return p
	}
	return p.pass()
}

func (p toyPosition) pass() toyPosition {
	for p.turn = (p.turn + 1) % p.seats; p.resigned[p.turn]; {
		p.turn = (p.turn + 1) % p.seats
	}
	return p
}

func (p toyPosition) Resign(seat int) engine.Position {
	p.resigned[seat] = true
	if seat == p.turn {
		p = p.pass()
	}
	p.over = p.pass().turn == p.turn
	return p
}

func (p toyPosition) Scores() []int { return slices.Clone(p.scores[:p.seats]) }

func (p toyPosition) Result() ([]int, bool) { return pick(p.over, []int{p.turn}, nil), p.over }

func (p toyPosition) Habit(int, engine.Level) engine.Action { return p.game.moves[0] }

func (toyPosition) Details() engine.Details { return engine.Details{} }

func (p toyPosition) Tell(step engine.Step) string {
	return fmt.Sprintf("played %s, making %d", step.Action, p.scores[step.Seat])
}

func (p toyPosition) Advice(seat int) string {
	return fmt.Sprintf("You need %d more. Every pip counts.", p.game.goal-p.scores[seat])
}
