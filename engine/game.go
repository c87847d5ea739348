// Package engine holds what all games share: the interface a game implements
// and the match that plays one. It has no I/O, no clock and no randomness.
package engine

import (
	"errors"
	"strings"
)

// The number of seats that every game supports.
const (
	MinSeats = 2
	MaxSeats = 6
)

// Action is something that a seat does: a verb, and then a space and an
// argument if its Control takes one, as in "roll 3".
type Action string

// Roll, Hold and Stand are verbs that a game may use, beside any of its own.
// Resign and Cut apply to every game.
const (
	Roll   Action = "roll"
	Hold   Action = "hold"
	Stand  Action = "stand"
	Resign Action = "resign"
	Cut    Action = "cut"
)

// Move is one seat's answer to a decision.
type Move struct {
	Seat   int
	Action Action
	// Timeout marks a move that the clock made for the seat.
	Timeout bool
}

// Step is a move as it is logged, with the dice that it drew.
type Step struct {
	Seat    int    `json:"seat"`
	Action  Action `json:"action"`
	Faces   []int  `json:"faces,omitempty"`
	Text    string `json:"text,omitempty"`
	Timeout bool   `json:"timeout,omitempty"`
}

// Info describes a game. Its slices and maps may be shared, so they must not be changed.
type Info struct {
	// Name is the game's command: 2 to 16 lower-case letters.
	Name    string
	Title   string
	Tagline string
	// Help is the rules in plain words, a paragraph each.
	Help []string
	// Rules is the version under which stored matches are replayed, from 1. A change
	// to a rule or to a computer's habit needs a new Game beside the old, with the next version.
	Rules int
	// Simultaneous is set when seats choose together, so seat order is no advantage.
	Simultaneous bool
	// Numbers names what Game.Setup takes.
	Numbers []string
	// Controls lists the game's verbs. Every face makes its keys, prompts and help from them.
	Controls []Control
	// Options lists the house rules of a game that is Configurable.
	Options []Option
	// Unsolved is set by a game that has no Setup or Worth. It then has no Perfect
	// level, coach, odds, review or accuracy board. See NoSolver.
	Unsolved bool
	// Alone is set by a game that also plays with one seat, for a score and with no winner.
	Alone bool
	// Habits says in a line how the computer plays at each level.
	Habits map[Level]string
	// Boxes names the boxes of Details.Cards, in the order of the card.
	Boxes []string
}

// Levels lists the levels at which the computer plays the game, weakest first.
func (i Info) Levels() []Level {
	if i.Unsolved {
		return []Level{Easy, Classic}
	}
	return Levels()
}

// Game is a set of rules.
type Game interface {
	Info() Info
	// Start returns the opening position for MinSeats to MaxSeats seats, or for one if Info says Alone.
	Start(seats int) Position
	// Setup returns the two-seat position in which seat 0 must choose, or the
	// reason that no match reaches it. stood says that the opponent has stood.
	Setup(numbers []int, stood bool) (Position, error)
}

// Position is an immutable and wholly public state of a game. Play it through
// a Match, which checks the moves first.
type Position interface {
	// Legal lists the seat's game moves, the safest last. It is empty when the
	// seat is not being asked.
	Legal(seat int) []Action
	// Play applies a legal move of every asked seat, given in seat order. Each
	// call of roll throws one die for a seat that moves.
	Play(moves []Move, roll func(seat int) int) Position
	// Resign takes a seat out, whoever is asked. It is never asked again and cannot
	// win. The game is over once one seat is left.
	Resign(seat int) Position
	Scores() []int
	// Result says whether the game is over and, if so, who won.
	Result() (winners []int, over bool)
	// Habit is the move of the Easy or the Classic computer.
	Habit(seat int, level Level) Action
	// Worth is the result that a legal move guarantees, on average, under
	// perfect play. It is defined for two seats, or for any number in a Forecaster.
	Worth(seat int, action Action) float64
	Details() Details
	// Tell words a game move that led to this position, as in "rolled 4".
	Tell(step Step) string
	// Advice words what is at stake for a seat that must choose.
	Advice(seat int) string
}

// Details is what a position holds besides scores. A game sets what it has.
type Details struct {
	TurnTotal *int     `json:"turn_total,omitempty"`
	Status    []string `json:"status,omitempty"`
	Dice      int      `json:"dice,omitempty"`
	// Faces is the dice that a seat is choosing from, in rising order.
	Faces []int `json:"faces,omitempty"`
	// Throws is how many are left in the turn.
	Throws *int `json:"throws,omitempty"`
	// Cards has the points in each seat's filled boxes.
	Cards []map[string]int `json:"cards,omitempty"`
}

// NoSolver gives the Game and the Position of an Unsolved game, which embed
// it, the methods that nothing will call.
type NoSolver struct{}

// Setup implements Game.
func (NoSolver) Setup([]int, bool) (Position, error) {
	return nil, errors.New("this game is not solved")
}

// Worth implements Position.
func (NoSolver) Worth(int, Action) float64 { return 0 }

// Control is one of a game's verbs, and how a person gives it.
type Control struct {
	// Verb is 2 to 16 lower-case letters.
	Verb Action
	// Keys has the letters that stand for the verb. The first is the one that is shown.
	Keys     string
	Argument Argument
	// Noun, which may be "", is what prompts call the argument, as in "BOX".
	Noun string
	// Help says in a few words what the move does, as in "bank the turn's points".
	Help string
}

// Argument is the kind of text that follows a verb.
type Argument int

// A verb that takes an argument may also be legal without one.
const (
	NoArgument Argument = iota
	// NumberArgument is a whole number with no sign or leading zero: "roll 3".
	NumberArgument
	// FacesArgument is dice in rising order: "hold 115". A person may type them in any.
	FacesArgument
	// WordArgument is lower-case letters and hyphens: "score full-house".
	WordArgument
)

// Split returns an action's verb, and its argument or "".
func (a Action) Split() (verb Action, argument string) {
	first, argument, _ := strings.Cut(string(a), " ")
	return Action(first), argument
}
