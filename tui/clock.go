package tui

import (
	"fmt"
	"time"
)

// hurryBelow is when a clock turns red.
const hurryBelow = 10 * time.Second

// countdownStep is the finest unit that a countdown shows, so that a slow
// game's screen does not wake every second.
func countdownStep(left time.Duration) time.Duration {
	if left > 5*time.Minute {
		return time.Minute
	}
	return time.Second
}

// timeLeft returns the open decision's time, rounded up to what is shown.
func (g *game) timeLeft() time.Duration {
	left := max(g.view.Deadline.Sub(g.m.visit.Now()), 0)
	step := countdownStep(left)
	return (left + step - 1).Truncate(step)
}

func untilCountdownChanges(left time.Duration) time.Duration {
	return (left-1)%countdownStep(left) + 1
}

func countdown(left time.Duration) string {
	minutes := int(left.Minutes())
	switch {
	case left >= time.Hour:
		return fmt.Sprintf("%dh %02dm", minutes/60, minutes%60)
	case countdownStep(left) == time.Minute:
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d:%02d", minutes, int(left.Seconds())%60)
}
