package stats

import "math"

const (
	// scale converts between rating points and the system's own units.
	scale = 173.7178
	// tau limits how fast volatility changes.
	tau          = 0.5
	maxDeviation = 350
)

// Rating is a strength and how sure we are of it, in Glickman's Glicko-2 system.
type Rating struct {
	Value      float64
	Deviation  float64
	Volatility float64
}

// Result is one game: Score is 1 for a win, 0.5 for a draw and 0 for a loss.
type Result struct {
	Opponent Rating
	Score    float64
}

// NewRating is the rating of someone who has not played.
func NewRating() Rating { return Rating{Value: 1500, Deviation: maxDeviation, Volatility: 0.06} }

// Rest widens the deviation for rating periods without a game.
func (r Rating) Rest(periods float64) Rating {
	drift := r.Volatility * scale * math.Sqrt(max(periods, 0))
	r.Deviation = min(math.Hypot(r.Deviation, drift), maxDeviation)
	return r
}

// After returns the rating after one rating period with these results.
func (r Rating) After(results ...Result) Rating {
	if len(results) == 0 {
		return r.Rest(1)
	}
	var information, surprise float64
	for _, result := range results {
		opponentDeviation := result.Opponent.Deviation / scale
		weight := 1 / math.Sqrt(1+3*opponentDeviation*opponentDeviation/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-result.Opponent.Value)/scale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (result.Score - expected)
	}
	deviation := r.Deviation / scale
	volatility := nextVolatility(r.Volatility, deviation*deviation+1/information, surprise/information)
	variance := 1 / (1/(deviation*deviation+volatility*volatility) + information)
	return Rating{
		Value:      r.Value + scale*variance*surprise,
		Deviation:  min(scale*math.Sqrt(variance), maxDeviation),
		Volatility: volatility,
	}
}

// nextVolatility finds the root of the paper's f by the Illinois method.
func nextVolatility(volatility, variance, improvement float64) float64 {
	start := math.Log(volatility * volatility)
	excess := improvement*improvement - variance
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(excess-e)/(2*(variance+e)*(variance+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if excess > 0 {
		b = math.Log(excess)
	}
	for excess <= 0 && f(b) < 0 {
		b -= tau
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > 1e-6 {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
