package trial

import "math"

// sample is one game, from the side of a pair's first bot. In a pair's samples its seat alternates.
type sample struct {
	// result is 1, a half or 0.
	result float64
	// luck averages nothing over all games, so taking it out changes only the spread.
	luck float64
	// unfinished is a game that was forfeited or stopped.
	unfinished bool
}

// Interval is an expected result, with its 95% confidence interval.
type Interval struct {
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// estimate takes the luck out of finished games only. That can mislead, as when a
// bot crashes whenever it is ahead, so the interval also spans the one that takes
// the luck out of every game, which cannot.
func estimate(samples []sample) Interval {
	shown, unbiased := make([]float64, len(samples)), make([]float64, len(samples))
	for i, s := range samples {
		shown[i], unbiased[i] = s.result-s.luck, s.result-s.luck
		if s.unfinished {
			shown[i] = s.result
		}
	}
	a, b := intervalOf(shown), intervalOf(unbiased)
	// Rounding hides the last bits, which differ from one processor to another.
	return Interval{rounded(a.Estimate), rounded(min(a.Low, b.Low)), rounded(max(a.High, b.High))}
}

// intervalOf weighs the two seats equally, and measures the spread within each,
// so that the first move's advantage is neither a bias nor noise.
func intervalOf(values []float64) Interval {
	if len(values) == 1 {
		return Interval{clamp(values[0]), 0, 1}
	}
	first, firstVariance := meanOfSeat(values, 0)
	second, secondVariance := meanOfSeat(values, 1)
	mean, games := clamp((first+second)/2), float64(len(values))
	if games < 4 {
		return Interval{mean, 0, 1}
	}
	seen := studentT(games-2) * math.Sqrt(firstVariance+secondVariance) / 2
	// The spread says nothing of a kind of game that has not come up. One time in
	// 40, that is as much as this share of all games, and they might all be lost, or won.
	unseen := -math.Log(0.025) / games
	return Interval{mean, clamp(mean - math.Hypot(seen, unseen*mean)), clamp(mean + math.Hypot(seen, unseen*(1-mean)))}
}

// meanOfSeat returns the mean of every other value, and the variance of that mean.
func meanOfSeat(values []float64, seat int) (mean, variance float64) {
	var n, squares float64
	for i := seat; i < len(values); i += 2 {
		n++
		gap := values[i] - mean
		mean += gap / n
		squares += gap * (values[i] - mean)
	}
	return mean, squares / max(n-1, 1) / n
}

// studentT is the 97.5th percentile of Student's t by its Cornish-Fisher series,
// which is within 1% from two degrees of freedom up.
func studentT(freedom float64) float64 {
	x := 1 / freedom
	return 1.959964 + x*(2.372272+x*(2.822499+x*(2.555850+x*1.589534)))
}

// priceLuck turns luck in points into luck in results, at the slope of result on
// luck. Each half of the games gets the other half's slope: with its own, its luck
// would no longer average nothing.
func priceLuck(samples []sample) {
	front, back := samples[:len(samples)/2], samples[len(samples)/2:]
	frontPrice, backPrice := slope(back), slope(front)
	for i := range front {
		front[i].luck *= frontPrice
	}
	for i := range back {
		back[i].luck *= backPrice
	}
}

// slope is 0 for so few games that it would add more noise than it takes away.
func slope(samples []sample) float64 {
	const fewest = 10
	var mean, together, squares float64
	for _, s := range samples {
		mean += s.result / float64(len(samples))
	}
	for _, s := range samples {
		together, squares = together+(s.result-mean)*s.luck, squares+s.luck*s.luck
	}
	if len(samples) < fewest || squares == 0 {
		return 0
	}
	return together / squares
}

func clamp(result float64) float64 { return min(max(result, 0), 1) }

func rounded(value float64) float64 { return math.Round(value*1e6) / 1e6 }
