package main

import (
	"fmt"
	"slices"
	"strconv"

	"arcade.example/arcade/engine"
)

const (
	goal     = 100
	mostDice = 10
)

// Game is Hog. It implements engine.Game.
type Game struct{ engine.NoSolver }

// Info describes the game. Its command, help, keys and prompts all come from this.
func (Game) Info() engine.Info {
	return engine.Info{
		Name:     "hog",
		Title:    "Hog",
		Tagline:  "one throw a turn",
		Rules:    1,
		Unsolved: true,
		Controls: []engine.Control{
			{Verb: engine.Roll, Keys: "r", Argument: engine.NumberArgument, Help: "throw that many dice"},
		},
		Help: []string{
			"Each turn, choose 1 to 10 dice and throw them once. The first to 100 wins.",
			"You score their total, unless any die shows a 1: then you score nothing.",
		},
	}
}

// Start returns the opening position.
func (Game) Start(seats int) engine.Position { return position{seats: seats} }

// position holds arrays, not slices, so that a method's copy shares nothing with the original.
type position struct {
	engine.NoSolver
	seats    int
	turn     int
	scores   [engine.MaxSeats]int
	resigned [engine.MaxSeats]bool
	// over makes the seat whose turn it is the winner.
	over bool
}

func throw(dice int) engine.Action { return engine.Roll + " " + engine.Action(strconv.Itoa(dice)) }

// Legal ends with one die, which is the move that the clock makes.
func (p position) Legal(seat int) (moves []engine.Action) {
	if p.over || seat != p.turn {
		return nil
	}
	for dice := mostDice; dice >= 1; dice-- {
		moves = append(moves, throw(dice))
	}
	return moves
}

func (p position) Play(moves []engine.Move, roll func(seat int) int) engine.Position {
	_, argument := moves[0].Action.Split()
	dice, _ := strconv.Atoi(argument) // the move is one of Legal
	faces := make([]int, dice)
	for i := range faces {
		faces[i] = roll(p.turn)
	}
	p.scores[p.turn] += points(faces)
	p.over = p.scores[p.turn] >= goal
	if !p.over {
		p.turn = p.next()
	}
	return p
}

func points(faces []int) (total int) {
	if slices.Contains(faces, 1) {
		return 0
	}
	for _, face := range faces {
		total += face
	}
	return total
}

// next is the seat that plays after this turn.
func (p position) next() int {
	seat := (p.turn + 1) % p.seats
	for p.resigned[seat] {
		seat = (seat + 1) % p.seats
	}
	return seat
}

func (p position) Resign(seat int) engine.Position {
	p.resigned[seat] = true
	if seat == p.turn {
		p.turn = p.next()
	}
	p.over = p.next() == p.turn
	return p
}

func (p position) Scores() []int { return p.scores[:p.seats] }

func (p position) Result() (winners []int, over bool) {
	if !p.over {
		return nil, false
	}
	return []int{p.turn}, true
}

// Habit throws five dice, which score most on average, or fewer near the goal. A die that scores averages 4.
func (p position) Habit(seat int, level engine.Level) engine.Action {
	if level == engine.Easy {
		return throw(2)
	}
	return throw(min(5, (goal-p.scores[seat]+3)/4))
}

func (position) Details() engine.Details { return engine.Details{} }

func (p position) Tell(step engine.Step) string {
	if scored := points(step.Faces); scored > 0 {
		return fmt.Sprintf("threw %v for %d, making %d", step.Faces, scored, p.scores[step.Seat])
	}
	return fmt.Sprintf("threw %v and scored nothing", step.Faces)
}

func (p position) Advice(seat int) string {
	return fmt.Sprintf("You need %d more. Any 1 and the throw scores nothing.", goal-p.scores[seat])
}
