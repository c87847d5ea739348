// Package pig is the game of Pig: race to 100, and lose the turn's points on a 1.
package pig

import (
	"errors"
	"fmt"
	"slices"

	"arcade.example/arcade/engine"
)

// Goal is the score that wins.
const Goal = 100

// Game implements engine.Game.
type Game struct{}

// Info implements engine.Game.
func (Game) Info() engine.Info {
	return engine.Info{
		Name:    "pig",
		Title:   "Pig",
		Tagline: "first to 100",
		Rules:   1,
		Numbers: []string{"MINE", "THEIRS", "TURN"},
		Controls: []engine.Control{
			{Verb: engine.Roll, Keys: "r", Help: "roll the die"},
			{Verb: engine.Hold, Keys: "sh", Help: "bank the turn's points and pass the die"},
		},
		Help: []string{
			"Take turns with one die. The first to 100 wins.",
			"Roll as often as you dare: a 2 to 6 adds to your turn total. Hold to bank that total and pass the die.",
			"Roll a 1 and the turn's points are lost. What you have banked is safe.",
			"You win as soon as your score and turn total make 100, with no need to hold.",
		},
	}
}

// Start implements engine.Game.
func (Game) Start(seats int) engine.Position { return position{seats: seats} }

// Setup implements engine.Game.
func (Game) Setup(numbers []int, stood bool) (engine.Position, error) {
	switch {
	case len(numbers) != 3:
		return nil, errors.New("a position in Pig is your score, theirs and the turn total")
	case stood:
		return nil, errors.New("nobody stands in Pig")
	case slices.Min(numbers) < 0:
		return nil, errors.New("points cannot be negative")
	case slices.Max(numbers) >= Goal || numbers[0]+numbers[2] >= Goal:
		return nil, fmt.Errorf("the game is over once a score, with its turn total, reaches %d", Goal)
	case slices.Contains(numbers, 1):
		return nil, errors.New("nobody can have exactly 1 point, because a 1 scores nothing")
	}
	return position{seats: 2, scores: [engine.MaxSeats]int16{int16(numbers[0]), int16(numbers[1])}, total: numbers[2]}, nil
}

type position struct {
	seats    int
	turn     int
	total    int
	scores   [engine.MaxSeats]int16
	resigned [engine.MaxSeats]bool
	// over makes the seat whose turn it is the winner.
	over bool
}

func (p position) Legal(seat int) []engine.Action {
	switch {
	case p.over || seat != p.turn:
		return nil
	case p.total == 0:
		return []engine.Action{engine.Roll}
	}
	return []engine.Action{engine.Roll, engine.Hold}
}

func (p position) Play(moves []engine.Move, roll func(seat int) int) engine.Position {
	if moves[0].Action == engine.Hold {
		return p.bank().pass()
	}
	face := roll(p.turn)
	if face == 1 {
		return p.pass()
	}
	p.total += face
	if p.holding() >= Goal {
		p.over = true
		return p.bank()
	}
	return p
}

func (p position) Resign(seat int) engine.Position {
	p.resigned[seat] = true
	if seat == p.turn {
		p = p.pass()
	}
	if p.pass().turn == p.turn {
		p.over, p.total = true, 0
	}
	return p
}

// holding is what holding would make the score of the seat whose turn it is.
func (p position) holding() int { return int(p.scores[p.turn]) + p.total }

func (p position) bank() position {
	p.scores[p.turn], p.total = int16(p.holding()), 0
	return p
}

func (p position) pass() position {
	p.total = 0
	for {
		p.turn = (p.turn + 1) % p.seats
		if !p.resigned[p.turn] {
			return p
		}
	}
}

func (p position) Scores() []int {
	scores := make([]int, p.seats)
	for seat := range scores {
		scores[seat] = int(p.scores[seat])
	}
	return scores
}

func (p position) Result() ([]int, bool) {
	if !p.over {
		return nil, false
	}
	return []int{p.turn}, true
}

func (p position) Habit(_ int, level engine.Level) engine.Action {
	holdAt := 20
	if level == engine.Easy {
		holdAt = 10
	}
	if p.total >= holdAt {
		return engine.Hold
	}
	return engine.Roll
}

func (p position) Details() engine.Details { return engine.Details{TurnTotal: &p.total} }

func (p position) Tell(step engine.Step) string {
	switch {
	case step.Action == engine.Hold:
		return fmt.Sprintf("held, for a score of %d", p.scores[step.Seat])
	case step.Faces[0] == 1:
		return "rolled 1 and lost the turn"
	case p.over:
		return fmt.Sprintf("rolled %d and reached %d", step.Faces[0], p.scores[step.Seat])
	}
	return fmt.Sprintf("rolled %d, turn total %d", step.Faces[0], p.total)
}

func (p position) Advice(int) string {
	if p.total == 0 {
		return "Roll for points. A 1 ends the turn."
	}
	return fmt.Sprintf("Hold now and you have %d. Roll a 1 and you lose %d.", p.holding(), p.total)
}
