package command

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/progress"
)

func (c *call) progress() error {
	report, err := c.Visit.Progress.Report()
	if err != nil {
		return err
	}
	if c.json {
		c.Emit(report)
		return nil
	}
	if c.Visit.Account.Guest() {
		c.Say(words.ProgressGuest + "\n")
	}
	for _, row := range words.Streaks(report, c.Visit.Daily.Offered()) {
		c.Say(row[0] + ": " + row[1] + ".")
	}
	for _, game := range c.catalog().Games() {
		c.sayTrends(game.Info(), report.Games[game.Info().Name])
	}
	earned := progress.Earned(report.Badges)
	c.Sayf("\nBadges: %d of %d.", len(earned), len(report.Badges))
	for _, badge := range earned {
		c.Sayf("  Earned on %s: %s. %s", badge.Earned.Format(time.DateOnly), strings.TrimSuffix(badge.Title, "!"), badge.How)
	}
	for _, badge := range report.Badges {
		if badge.Earned.IsZero() {
			c.Sayf("  Locked: %s. %s", strings.TrimSuffix(badge.Title, "!"), badge.How)
		}
	}
	return nil
}

// sayTrends tells in words what the full screen charts.
func (c *call) sayTrends(info engine.Info, g progress.GameReport) {
	bests := words.Bests(g)
	if bests == "" && len(g.Cost) == 0 {
		return
	}
	c.Sayf("\n%s: %s.", info.Title, cmp.Or(bests, "no bests yet"))
	if len(g.Rating) > 0 {
		c.Say("  Rating, oldest first: " + trend(g.Rating, func(value float64) string { return fmt.Sprintf("%.0f", value) }))
	}
	if len(g.Cost) > 0 {
		c.Say("  Cost per choice, oldest first: " + trend(g.Cost, func(cost float64) string { return words.CostPerChoice(g.Unit, cost) }))
	}
}

// trendSteps is the most figures that a trend is told in.
const trendSteps = 5

// trend gives the mean of each of a few stretches.
func trend(samples []progress.Sample, word func(float64) string) string {
	var parts []string
	steps := min(len(samples), trendSteps)
	for step := range steps {
		stretch := samples[step*len(samples)/steps : (step+1)*len(samples)/steps]
		sum := 0.0
		for _, sample := range stretch {
			sum += sample.Value
		}
		parts = append(parts, word(sum/float64(len(stretch))))
	}
	return strings.Join(parts, ", ") + ", over " + words.Count(len(samples), "match", "matches") + "."
}
