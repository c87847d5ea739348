package record

import (
	"arcade.example/arcade/engine"
)

const Bot Kind = "bot"
const Computer Kind = "computer"
const Format = 1
const Human Kind = "human"

type Kind string
type Record struct {
	Format     int
	Match      string
	Game       string
	Rules      int
	Commitment string
	Seed       string
	Seats      []Seat
	Steps      []engine.Step
	Scores     []int
	Winners    []int
}

func (Record) Verify() error { panic(0) }

type Seat struct {
	Name  string
	Kind  Kind
	Level engine.Level
}
