package altars

import (
	"arcade.example/arcade/engine"
)

const Bust = "bust"

type Game struct {
}

func (Game) Info() engine.Info                                            { panic(0) }
func (Game) Start(seats int) engine.Position                              { panic(0) }
func (Game) Setup(numbers []int, theyStood bool) (engine.Position, error) { panic(0) }

const Goal = 39
const Hit = "hit"
const Resigned = "resigned"
const Rolling = "rolling"
const Stood = "stood"
