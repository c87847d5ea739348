package tui

import (
	"cmp"
	"slices"

	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/words"
	"arcade.example/arcade/tui/internal/canvas"
)

func (g *game) draw(c *canvas.Canvas) {
	switch g.view.Status {
	case match.Closed:
		why := cmp.Or(words.Declined(g.view.Declined), "It expired, its players left, or an admin ended it.")
		c.End().End().Centre(canvas.Bold, "This table has closed.").End().Centre(canvas.Plain, why)
		return
	case match.Waiting:
		g.drawRoom(c)
		return
	}
	shown, end, seal := g.show.scene, c.Row()+c.Left(), g.sealRows(c)
	shown.Art, shown.Clock, shown.RowsBelow = g.m.art, g.clock(), seal
	if g.finished() {
		g.show.presenter.DrawScores(c)
		g.drawFinish(c)
		shown.DrawLog(c)
	} else {
		g.show.presenter.Draw(c)
	}
	if c.Left() >= seal {
		c.SkipTo(end - seal)
		g.drawSeal(c, seal)
	}
}

// colour gives the viewer's seat the first colour, wherever it is.
func (g *game) colour(seat int) canvas.Style {
	seats := len(g.view.Seats)
	return canvas.SeatColour((seat - max(g.view.You, 0) + seats) % seats)
}

func (g *game) drawFinish(c *canvas.Canvas) {
	banner := g.m.art.Lose
	switch {
	case g.view.You < 0:
		banner = g.m.art.Over
	case slices.Contains(g.view.Winners, g.view.You):
		banner = g.m.art.Win
	case len(g.view.Winners) == 0:
		banner = g.m.art.Draw
	}
	text := canvas.Height(g.outcome, c.Width) + canvas.Height(g.view.Note, c.Width) + canvas.Height(g.tally, c.Width) + canvas.Height(g.again, c.Width)
	if c.Left() > banner.Height()+text+g.sealRows(c) {
		if !c.Wide() && c.Row() == 2+len(g.view.Seats) {
			c.End()
		}
		c.Show(banner)
	}
	breathe(c)
	c.Centre(canvas.Bold, g.outcome).Centre(canvas.Orange, g.view.Note).Centre(canvas.Plain, g.tally).Centre(canvas.Pink|canvas.Bold, g.again)
}

// sealRows is the room for the seal, which is whole before the first roll and after the last.
func (g *game) sealRows(c *canvas.Canvas) int {
	return pick(g.wholeSeal() && c.Width < len(sealed)+len(g.view.Commitment), 2, 1)
}

func (g *game) wholeSeal() bool { return g.finished() || g.show.scene.Shown == 0 }

const sealed = "Dice sealed "

func (g *game) drawSeal(c *canvas.Canvas, rows int) {
	label, digits := sealed, g.view.Commitment
	if g.finished() {
		label, digits = "Dice seed   ", g.view.Seed
	}
	if !g.wholeSeal() {
		const kept = 8
		c.To(c.Width-len(label)-kept-1).Text(canvas.Dim, label).Text(canvas.Dim, digits[:kept]).Text(canvas.Dim, "…").End()
		return
	}
	c.Text(canvas.Dim, label)
	if rows == 2 {
		split := min(c.Width-c.Col(), len(digits))
		c.Text(canvas.Dim, digits[:split]).End()
		digits = digits[split:]
	}
	c.Text(canvas.Dim, digits).End()
}
