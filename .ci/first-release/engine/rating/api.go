package rating

func New() Rating { panic(0) }

type Rating struct {
	Value      float64
	Deviation  float64
	Volatility float64
}

func (Rating) Rest(periods float64) Rating    { panic(0) }
func (Rating) After(results ...Result) Rating { panic(0) }

type Result struct {
	Opponent Rating
	Score    float64
}
