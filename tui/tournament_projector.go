package tui

import (
	"fmt"
	"time"

	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
	"arcade.example/arcade/tui/internal/scene"
)

// clockSign is an arena's time left in big letters, kept so that it is not made for each frame.
type clockSign struct {
	text   string
	theme  *canvas.Theme
	sprite canvas.Sprite
}

func (s *clockSign) showing(theme *canvas.Theme, left time.Duration) canvas.Sprite {
	step := scene.ClockStep(left)
	left = (left + step - 1).Truncate(step)
	text, colour := fmt.Sprintf("%d MIN", left/time.Minute), canvas.Teal
	if step < time.Minute {
		text, colour = fmt.Sprintf("%d:%02d", left/time.Minute, left%time.Minute/time.Second), canvas.Orange
	}
	if text != s.text || theme != s.theme {
		*s = clockSign{text, theme, art.BigBanner(theme, text, colour)}
	}
	return s.sprite
}

// drawTimeLeft puts an arena's clock at the foot of a projector's standings, if they leave it room.
func (s *tournamentPage) drawTimeLeft(c *canvas.Canvas) {
	t := &s.standings
	left := t.Ends.Sub(s.m.visit.Now())
	if c.Height <= projectorRows || t.Format != tournament.Arena || t.Status != tournament.Running || left <= 0 {
		return
	}
	sign := s.sign.showing(c.Theme, left)
	// It has a heading, and a blank row on each side.
	if rows := sign.Height() + 3; rows < c.Left() && sign.Width <= c.Width {
		c.SkipTo(c.Row() + c.Left() - rows)
		c.Centre(canvas.Dim, "Time left").End().Show(sign)
	}
}

// drawPointsBar draws an entrant's points against the leader's, under their name.
func (s *tournamentPage) drawPointsBar(c *canvas.Canvas, width, at int) {
	const indent = 4
	rows := s.standings.Rows
	colour := pick(at == s.mine, canvas.Pink, pick(rows[at].Rank == 1, canvas.Gold, canvas.Blue))
	art.Bar(c.To(indent), colour, art.FullBar, rows[at].Points, 0, rows[0].Points, width-indent-2)
}
