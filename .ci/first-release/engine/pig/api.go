package pig

import (
	"arcade.example/arcade/engine"
)

type Game struct {
}

func (Game) Info() engine.Info                                        { panic(0) }
func (Game) Start(seats int) engine.Position                          { panic(0) }
func (Game) Setup(numbers []int, stood bool) (engine.Position, error) { panic(0) }

const Goal = 100
