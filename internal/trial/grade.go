package trial

import (
	"math"
	"slices"
)

// quitMargin widens an interval for the games that the opponent quit midway. A bot that quits by the
// position, as whenever it is behind, hides some slips, and the spread of the other games does not show that.
//
// It is an allowance, and is not derived. With most games quit in that way, a grade was measured to shift by
// up to about 0.10. Each side of the interval gains quitMargin times the share of games that were quit
// midway, which covers 0.10 once that share is two thirds.
const quitMargin = 0.15

// pairGrade is how one bot did against another. The zero value is for a pair that never met.
type pairGrade struct {
	// grade is over the judged games: all but those that the other quit.
	grade  Interval
	judged bool
	// play is over the games that neither quit, if there were any.
	play   Interval
	played bool
}

// gradePair takes a pair's samples from the side of the bot. Its rule for quitting is a league's.
func gradePair(samples []sample) pairGrade {
	otherEverQuit := slices.ContainsFunc(samples, func(s sample) bool { return s.otherQuit })
	var grades, plays [2][]float64
	var margin float64
	for _, s := range samples {
		switch {
		case s.otherQuit:
			if s.midway {
				margin += quitMargin / float64(len(samples))
			}
			continue
		case s.quit:
			// A quit is a loss less any good luck. Bad luck is not given back.
			grades[s.seat] = append(grades[s.seat], min(-s.luck, 0))
			continue
		case otherEverQuit:
			grades[s.seat] = append(grades[s.seat], s.byPlay)
		default:
			grades[s.seat] = append(grades[s.seat], s.result-s.luck)
		}
		plays[s.seat] = append(plays[s.seat], s.byPlay)
	}
	return pairGrade{
		grade: estimate(grades).widened(margin), judged: len(grades[0])+len(grades[1]) > 0,
		play: estimate(plays).widened(margin), played: len(plays[0])+len(plays[1]) > 0,
	}
}

// overall is a bot's mean grade, with each opponent weighing the same. pairGrades[a][b] is a's against b.
func overall(pairGrades [][]pairGrade, bot int) Interval {
	var judged, guessed []Interval
	for other, s := range pairGrades[bot] {
		if s.judged {
			judged = append(judged, s.grade)
		} else if i, ok := guess(pairGrades, bot, other); ok {
			guessed = append(guessed, i)
		}
	}
	if len(judged) == 0 {
		return unknown()
	}
	// The errors of judged pairs partly cancel. A guess repeats those of the pairs that it comes from.
	var sum, below, above float64
	for _, i := range judged {
		sum += i.Estimate
		below = math.Hypot(below, i.Estimate-i.Low)
		above = math.Hypot(above, i.High-i.Estimate)
	}
	for _, i := range guessed {
		sum += i.Estimate
		below += i.Estimate - i.Low
		above += i.High - i.Estimate
	}
	opponents := float64(len(judged) + len(guessed))
	return bounded(sum/opponents, (sum-below)/opponents, (sum+above)/opponents)
}

// guess fills in a pair with no judged game, from how both did against third bots.
// Merely to drop it would let a weak bot lower a rival's mean, by resigning to that rival alone.
func guess(pairGrades [][]pairGrade, bot, other int) (_ Interval, ok bool) {
	var sum Interval
	var thirds float64
	for third, first := range pairGrades[bot] {
		second := pairGrades[third][other]
		if other == bot || !first.judged || !second.played {
			continue
		}
		thirds++
		sum.Estimate += first.grade.Estimate + second.play.Estimate - 0.5
		sum.Low += first.grade.Low + second.play.Low - 0.5
		sum.High += first.grade.High + second.play.High - 0.5
	}
	if thirds == 0 {
		return Interval{}, false
	}
	return bounded(sum.Estimate/thirds, sum.Low/thirds, sum.High/thirds), true
}
