package tui

import (
	"cmp"
	"slices"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

const (
	// bigDice and smallDice are the heights of the dice.
	bigDice   = 7
	smallDice = 5
	// fixedRows is the header, the dice, the advice, a line of log, the seal and the hints.
	fixedRows = 15
	// laneEnd is the room after a track: its post, the score and a note.
	laneEnd = 11
)

// line is a sentence beside the dice.
type line struct {
	style canvas.Style
	text  string
}

func (g *game) draw(c *canvas.Canvas) {
	switch g.view.Status {
	case hall.Closed:
		why := cmp.Or(words.Declined(g.view.Declined), "It expired, its players left, or an admin ended it.")
		c.End().End().Centre(canvas.Bold, "This table has closed.").End().Centre(canvas.Plain, why)
		return
	case hall.Waiting:
		g.drawRoom(c)
		return
	}
	// This goes by the window alone, so that a message or a dialog shifts nothing.
	spare := c.Height - len(g.view.Seats) - fixedRows
	pause := func(need int) {
		if spare >= need {
			c.End()
		}
	}
	pause(3)
	g.drawLanes(c, spare >= 4+len(g.view.Seats))
	pause(2)
	switch {
	case g.finished():
		g.drawFinish(c)
	case c.Wide():
		g.drawDice(c, true, g.headline, line{canvas.Plain, g.summary}, line{canvas.Plain, g.advice}, line{canvas.Teal | canvas.Bold, g.coaching})
	default:
		g.drawDice(c, false, g.headline, line{canvas.Plain, g.summary})
		c.Wrap(canvas.Plain, g.advice).Wrap(canvas.Teal|canvas.Bold, g.coaching)
	}
	breathe(c)
	g.drawPast(c)
}

// colour gives the viewer's seat the first colour, wherever it is.
func (g *game) colour(seat int) canvas.Style {
	seats := len(g.view.Seats)
	return canvas.SeatColour((seat - max(g.view.You, 0) + seats) % seats)
}

func (g *game) drawLanes(c *canvas.Canvas, spaced bool) {
	b := g.show.board
	nameWidth, presenceWidth := min(g.nameWidth, c.Width/4+1), 0
	if c.Wide() {
		nameWidth = g.nameWidth
		if g.view.Kind != hall.Solo {
			presenceWidth = len("choosing") + 1
		}
	}
	for seat, lane := range b.Lanes {
		if spaced && seat > 0 {
			c.End()
		}
		colour, marker := g.colour(seat), "  "
		switch {
		case g.finished() && slices.Contains(g.view.Winners, seat):
			marker = "★ "
		case lane.Asked && (g.show.busy() || g.view.Seats[seat].Choosing):
			marker = "▸ "
		}
		c.Text(colour|canvas.Bold, marker).Clip(colour|canvas.Bold, g.names[seat], nameWidth).To(nameWidth + 3)
		if lane.Bust || g.view.Seats[seat].Resigned {
			// The longest bar would look like the winner's.
			colour = canvas.Dim
		}
		art.Track(c, colour, pick(spaced, art.FullBar, art.LowBar), lane.Score, lane.AtStake, b.Goal, c.Width-c.Col()-laneEnd-presenceWidth)
		c.Number(canvas.Bold, lane.Score, 4).Space(1)
		switch presence := g.presence(seat); {
		case presence == "resigned":
			c.Text(canvas.Dim, "quit")
		case presenceWidth > 0:
			c.Text(lane.Tone, lane.Note).Right(canvas.Dim, presence, c.Width)
		case presence == "away" || presence == "ready":
			c.Text(canvas.Dim, presence)
		default:
			c.Text(lane.Tone, lane.Note)
		}
		c.End()
	}
}

// presence says what a seat's player is doing.
func (g *game) presence(seat int) string {
	switch s := g.view.Seats[seat]; {
	case s.Resigned:
		return "resigned"
	case g.view.Kind == hall.Solo || g.view.Status != hall.Playing:
		return ""
	case s.Away:
		return "away"
	case g.show.busy() || !g.show.board.Lanes[seat].Asked:
		return ""
	case s.Choosing:
		return "choosing"
	}
	return "ready"
}

// drawDice draws the dice, with lines of text beside them and the clock below those.
func (g *game) drawDice(c *canvas.Canvas, big bool, beside ...line) {
	rows, top := pick(big, bigDice, smallDice), pick(big || g.view.Deadline.IsZero(), 1, 0)
	for row := range rows {
		g.putDice(c, row, big)
		for len(beside) > 0 && beside[0].text == "" {
			beside = beside[1:]
		}
		switch {
		case row == rows-1 && !g.view.Deadline.IsZero():
			g.drawClock(c)
		case row >= top && len(beside) > 0:
			text, rest := canvas.Break(beside[0].text, c.Width-c.Col())
			if len(text)+len(rest) == len(beside[0].text) {
				// A name that is too long for a row is shortened, not split.
				text, rest = beside[0].text, ""
			}
			c.Text(beside[0].style, text)
			beside[0].text = rest
		}
		c.End()
	}
}

func (g *game) drawClock(c *canvas.Canvas) {
	left, style := g.timeLeft(), canvas.Teal
	if left <= hurryBelow {
		style = canvas.Red
	}
	c.Text(style|canvas.Bold, countdown(left)).Text(style, " left").Space(1)
	if width := min(c.Width-c.Col()-1, 20); width >= 5 {
		art.Track(c, style, art.FullBar, int(left.Seconds()), 0, int(g.view.Clock.Seconds()), width)
	}
}

func (g *game) putDice(c *canvas.Canvas, row int, big bool) {
	throw := g.show.dice()
	colour := g.colour(throw.Seat)
	if throw.Blow != "" {
		colour = canvas.Red
	}
	gap := 1
	if big {
		gap = 2
		c.Space(2 + 9*(2-len(throw.Faces)))
	}
	for die := range throw.Faces {
		face, sway := g.show.face(die)
		c.Space(sway).Put(g.m.art.Die(colour, face, big), row).Space(gap - sway)
	}
	if big {
		c.Space(pick(len(throw.Faces) == 1, 3, 1))
	} else {
		c.Space(1)
	}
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

// drawPast fills the remaining rows with the log, and ends with the seal.
func (g *game) drawPast(c *canvas.Canvas) {
	seal := g.sealRows(c)
	end := c.Row() + c.Left()
	log := g.show.board.Log
	first, room := len(log), c.Left()-seal
	if how := g.view.Game.Info().Help[1]; len(log) == 0 && canvas.Height(how, c.Width-logIndent(c)) <= room {
		c.Space(logIndent(c)).Wrap(canvas.Dim, how)
	}
	for ; first > 0; first-- {
		if room -= g.entryRows(c, first-1); room < 0 {
			break
		}
	}
	for i := first; i < len(log); i++ {
		style := canvas.Dim
		if i >= len(log)-len(g.view.Seats) {
			style = canvas.Plain
		}
		c.Space(logIndent(c)).Clip(g.colour(log[i].Seat), g.names[log[i].Seat], c.Width/3).Space(1)
		text, rest := canvas.Break(log[i].Text, c.Width-c.Col())
		c.Text(style, text).End().Space(min(len(rest), 4)).Wrap(style, rest)
	}
	if c.Left() >= seal {
		c.SkipTo(end - seal)
		g.drawSeal(c, seal)
	}
}

func logIndent(c *canvas.Canvas) int {
	if c.Wide() {
		return 2
	}
	return 0
}

func (g *game) entryRows(c *canvas.Canvas, i int) int {
	entry := g.show.board.Log[i]
	_, rest := canvas.Break(entry.Text, c.Width-logIndent(c)-min(canvas.Width(g.names[entry.Seat]), c.Width/3)-1)
	return 1 + canvas.Height(rest, c.Width-4)
}

// sealRows is the room for the seal, which is whole before the first roll and after the last.
func (g *game) sealRows(c *canvas.Canvas) int {
	return pick(g.wholeSeal() && c.Width < len(sealed)+len(g.view.Commitment), 2, 1)
}

func (g *game) wholeSeal() bool { return g.finished() || g.show.board.Shown == 0 }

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
