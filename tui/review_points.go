package tui

import (
	"math"
	"slices"
	"strconv"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/tui/internal/canvas"
)

// scaleScores fits expected scores to a chart whose middle is the first of them.
func scaleScores(scores []float64) (heights []float64, axis [3]string) {
	const leastReach = 20
	middle := scores[0]
	// The margin keeps the lowest column in sight.
	reach := 1.1 * max(slices.Max(scores)-middle, middle-slices.Min(scores), leastReach)
	reach = min(reach, max(middle, slices.Max(scores)-middle))
	for _, score := range scores {
		heights = append(heights, 0.5+(score-middle)/(2*reach))
	}
	label := func(score float64) string { return strconv.Itoa(int(math.Round(score))) }
	return heights, [3]string{label(middle + reach), label(middle), label(middle - reach)}
}

// drawScoreAccounts draws a row for each seat: what took it from the average to its score.
func (s *reviewer) drawScoreAccounts(c *canvas.Canvas) {
	r := s.review
	splits := make([]words.Split, len(r.Sides))
	for seat := range splits {
		splits[seat] = words.SplitOf(r, seat)
	}
	cutShort := slices.ContainsFunc(splits, func(side words.Split) bool { return side.Forfeit > 0 || side.Gifts < 0 })
	row := func(style, nameStyle canvas.Style, name, start, luck, cost, other, result string) {
		figures := []string{luck, cost, result}
		if cutShort {
			figures = slices.Insert(figures, 2, other)
		}
		if c.Wide() {
			figures = slices.Insert(figures, 0, start)
		}
		column := pick(c.Wide(), 11, 7)
		end := c.Width - column*len(figures)
		c.Clip(nameStyle, name, end-1)
		for i, figure := range figures {
			c.Right(style, figure, end+column*(i+1))
		}
		c.End()
	}
	row(canvas.Dim, canvas.Dim, "", "Average", "Dice", pick(c.Wide(), "Choices", "Slips"), pick(c.Wide(), "Cut short", "Other"), "Score")
	change := func(points float64) string { return words.Change(engine.Points, points) }
	for _, seat := range words.ByPlace(words.Places(words.FinalScores(r), r.Winners, words.Resigned(r.Seats))) {
		side, style := splits[seat], pick(seat == r.You, canvas.Bold, canvas.Plain)
		row(style, style|seatColour(seat, s.reader, len(r.Seats)), s.names[seat], words.Amount(engine.Points, side.Start),
			change(side.Luck), change(-side.Cost), change(side.Gifts-side.Forfeit), strconv.Itoa(int(side.Result)))
	}
}
