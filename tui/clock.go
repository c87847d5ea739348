package tui

import (
	"time"

	"arcade.example/arcade/tui/internal/scene"
)

// clock returns the open decision's time, rounded up to what is shown.
func (g *game) clock() scene.Clock {
	if g.view.Deadline.IsZero() {
		return scene.Clock{}
	}
	left := max(g.view.Deadline.Sub(g.m.visit.Now()), 0)
	step := scene.ClockStep(left)
	return scene.Clock{Running: true, Left: (left + step - 1).Truncate(step), Whole: g.view.Clock}
}

func untilCountdownChanges(left time.Duration) time.Duration {
	return (left-1)%scene.ClockStep(left) + 1
}
