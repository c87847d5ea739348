package engine

import (
	"arcade.example/arcade/engine/dice"
)

type Action string

func Chance(p Position, seat int) float64             { panic(0) }
func Choose(p Position, seat int, level Level) Action { panic(0) }

const Classic Level = "classic"
const Cut Action = "cut"

type Details struct {
	TurnTotal *int
	Status    []string
	Dice      int
}

const Easy Level = "easy"

var ErrIllegal error
var ErrNoCuts error
var ErrNotAsked error
var ErrOver error

type Event struct {
	Steps []Step
	After Position
}
type Game interface {
	Info() Info
	Setup(numbers []int, stood bool) (Position, error)
	Start(seats int) Position
}

const Hold Action = "hold"

type Info struct {
	Name         string
	Title        string
	Tagline      string
	Help         []string
	Rules        int
	Simultaneous bool
	Numbers      []string
}
type Level string

func Levels() []Level { panic(0) }

type Match struct {
	_ int // unexported fields
}

func (Match) Position() Position                           { panic(0) }
func (Match) Decision() int                                { panic(0) }
func (Match) Len() int                                     { panic(0) }
func (Match) Resigned(seat int) bool                       { panic(0) }
func (Match) Asked() []int                                 { panic(0) }
func (Match) Events(skip int) []Event                      { panic(0) }
func (Match) Check(move Move) error                        { panic(0) }
func (Match) Play(moves ...Move) (Match, error)            { panic(0) }
func (Match) Cut(seat int, phrase string) (Match, error)   { panic(0) }
func (Match) Resign(seat int, timeout bool) (Match, error) { panic(0) }
func (Match) Replay(steps []Step) (Match, error)           { panic(0) }

const MaxCuts = 8
const MaxSeats = 6
const MinSeats = 2

type Move struct {
	Seat    int
	Action  Action
	Timeout bool
}

func NewMatch(game Game, seats int, seed dice.Seed) (Match, error) { panic(0) }

type Odds struct {
	Value float64
	Best  Action
	Moves map[Action]float64
}

const Perfect Level = "perfect"

type Position interface {
	Advice(seat int) string
	Details() Details
	Habit(seat int, level Level) Action
	Legal(seat int) []Action
	Play(moves []Move, roll func(seat int) int) Position
	Resign(seat int) Position
	Result() (winners []int, over bool)
	Scores() []int
	Tell(step Step) string
	Worth(seat int, action Action) float64
}

const Resign Action = "resign"
const Roll Action = "roll"

func Safest(p Position, seat int) Action { panic(0) }

const Stand Action = "stand"

type Step struct {
	Seat    int
	Action  Action
	Faces   []int
	Text    string
	Timeout bool
}
type StepError struct {
	Index int
	Err   error
}

func (*StepError) Error() string { panic(0) }
func (*StepError) Unwrap() error { panic(0) }

const Tie = 1e-12

func Weigh(p Position, seat int) Odds { panic(0) }
