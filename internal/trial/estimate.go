package trial

import (
	"math"

	"arcade.example/arcade/internal/stats"
)

// sample is one game, from one bot's side.
type sample struct {
	seat int
	// result is 1, a half or 0.
	result float64
	// luck averages nothing over all games, so taking it out changes only the spread.
	luck float64
	// byPlay is the result that both bots' choices deserved, whatever the dice and the seats. It stands
	// in for result less luck where a quitter has picked which games were finished.
	byPlay float64
	// quit says that the bot resigned or forfeited, and otherQuit that its opponent did.
	quit, otherQuit bool
	// midway says that whoever quit had made a move first.
	midway bool
}

// otherSide returns the same games as the opponent's samples.
func otherSide(samples []sample) []sample {
	others := make([]sample, len(samples))
	for i, s := range samples {
		others[i] = sample{
			seat: 1 - s.seat, result: 1 - s.result, luck: -s.luck, byPlay: 1 - s.byPlay,
			quit: s.otherQuit, otherQuit: s.quit, midway: s.midway,
		}
	}
	return others
}

// Interval is an expected result, with its 95% confidence interval.
type Interval struct {
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// bounded keeps figures between 0 and 1, and rounds off the last bits, which differ from one processor to another.
func bounded(estimate, low, high float64) Interval {
	return Interval{rounded(clamp(estimate)), rounded(clamp(low)), rounded(clamp(high))}
}

// unknown is the figure of a bot of which nothing was seen.
func unknown() Interval { return Interval{0.5, 0, 1} }

func (i Interval) widened(margin float64) Interval {
	return bounded(i.Estimate, i.Low-margin, i.High+margin)
}

// estimate takes the values of some games, by seat. It weighs the two seats equally, and measures
// the spread within each, so that the first move's advantage is neither a bias nor noise.
func estimate(values [2][]float64) Interval {
	games := float64(len(values[0]) + len(values[1]))
	if games == 0 {
		return unknown()
	}
	first, firstVariance := meanAndVariance(values[0])
	second, secondVariance := meanAndVariance(values[1])
	if len(values[0]) == 0 || len(values[1]) == 0 {
		return bounded(first+second, 0, 1)
	}
	mean := clamp((first + second) / 2)
	if games < 4 {
		return bounded(mean, 0, 1)
	}
	seen := stats.StudentT(games-2) * math.Sqrt(firstVariance+secondVariance) / 2
	// A rare kind of game may not have come up at all, and the spread cannot show it. With 97.5% confidence
	// it is at most this share of all games, so the interval allows for all of those being lost, or won.
	unseen := -math.Log(0.025) / games
	return bounded(mean, mean-math.Hypot(seen, unseen*mean), mean+math.Hypot(seen, unseen*(1-mean)))
}

// meanAndVariance returns the mean, and the variance of that mean. Both are 0 with no values.
func meanAndVariance(values []float64) (mean, variance float64) {
	var n, squares float64
	for _, value := range values {
		n++
		gap := value - mean
		mean += gap / n
		squares += gap * (value - mean)
	}
	return mean, squares / max(n-1, 1) / max(n, 1)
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
		together += (s.result - mean) * s.luck
		squares += s.luck * s.luck
	}
	if len(samples) < fewest || squares == 0 {
		return 0
	}
	return together / squares
}

func clamp(result float64) float64 { return min(max(result, 0), 1) }

func rounded(value float64) float64 { return math.Round(value*1e6) / 1e6 }
