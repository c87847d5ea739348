package review

import (
	"arcade.example/arcade/engine"
)

type Choice struct {
	Moment int
	Seat   int
	Played engine.Action
	Best   engine.Action
	Cost   float64
}
type Moment struct {
	Steps   []engine.Step
	Scores  []int
	Chance  float64
	Luck    float64
	Choices []Choice
}

func Of(game engine.Game, match engine.Match) Review { panic(0) }

type Review struct {
	Sides   [2]Side
	Moments []Moment
}

func (Review) Mistakes(seat int) []Choice { panic(0) }

type Side struct {
	Start     float64
	Luck      float64
	Cost      float64
	Gifts     float64
	Result    float64
	Decisions int
}
