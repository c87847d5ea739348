package scene

import (
	"fmt"
	"strings"
	"time"

	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

const (
	coachStyle = canvas.Teal | canvas.Bold
	// hurryBelow is when a clock turns red.
	hurryBelow = 10 * time.Second
	// countdownWidth fits "0:30 left", and clockWidth a bar after it too.
	countdownWidth = 12
	clockWidth     = 30
)

// DrawHeadline draws the headline, with the clock at the end of its row.
func (s *Scene) DrawHeadline(c *canvas.Canvas) {
	room := c.Width
	switch {
	case s.Clock.Running && c.Wide():
		room -= clockWidth
	case s.Clock.Running:
		room -= countdownWidth
	}
	c.Clip(s.Caption.Headline.Style, s.Caption.Headline.Text, room-c.Col()-1)
	if s.Clock.Running {
		s.Clock.Draw(c.To(room))
	}
	c.End()
}

// DrawAdvice draws the advice and the coach's answer as running text.
func (s *Scene) DrawAdvice(c *canvas.Canvas) {
	indent := c.Col()
	c.Wrap(canvas.Plain, strings.ReplaceAll(s.Caption.Advice, "\n", " "))
	c.To(indent).Wrap(coachStyle, strings.ReplaceAll(s.Caption.Coaching, "\n", " "))
}

// DrawCoaching draws as many whole sentences of the coach's answer as there are rows for.
// The second is the best move, and the last to go.
func (s *Scene) DrawCoaching(c *canvas.Canvas) {
	text := strings.ReplaceAll(s.Caption.Coaching, "\n", " ")
	for strings.Contains(text, ". ") && canvas.Height(text, c.Width-c.Col()) > c.Left() {
		if strings.Count(text, ". ") == 1 {
			_, text, _ = strings.Cut(text, ". ")
		} else {
			text = text[:strings.LastIndex(text, ". ")+1]
		}
	}
	c.Wrap(coachStyle, text)
}

// Clock is the time for the open decision.
type Clock struct {
	Running     bool
	Left, Whole time.Duration
}

// ClockStep is the finest unit that a clock shows, so that a slow game's screen
// does not wake every second.
func ClockStep(left time.Duration) time.Duration {
	if left > 5*time.Minute {
		return time.Minute
	}
	return time.Second
}

// Draw appends the time that is left, and a bar if the row has room.
func (k Clock) Draw(c *canvas.Canvas) {
	style := canvas.Teal
	if k.Left <= hurryBelow {
		style = canvas.Red
	}
	c.Text(style|canvas.Bold, countdown(k.Left)).Text(style, " left").Space(1)
	if width := min(c.Width-c.Col()-1, 20); width >= 5 {
		art.Track(c, style, art.FullBar, int(k.Left.Seconds()), 0, int(k.Whole.Seconds()), width)
	}
}

func countdown(left time.Duration) string {
	minutes := int(left.Minutes())
	switch {
	case left >= time.Hour:
		return fmt.Sprintf("%dh %02dm", minutes/60, minutes%60)
	case ClockStep(left) == time.Minute:
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d:%02d", minutes, int(left.Seconds())%60)
}
