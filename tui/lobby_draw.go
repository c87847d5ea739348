package tui

import "arcade.example/arcade/tui/internal/canvas"

// peopleColumn is where the people stand beside the ways to play, in the roomy layout.
const peopleColumn = 46

func (s *lobby) draw(c *canvas.Canvas) {
	if !c.Wide() {
		s.drawNarrow(c)
		return
	}
	// One row more than there are ways, for the list of people is the longer.
	rows := s.fixed + 1
	people := len(s.offers) - s.firstPerson
	from, to := cursor{s.at - s.firstPerson}.window(people, rows)
	c.End().Text(canvas.Violet|canvas.Bold, "Play").Space(1).Fill(canvas.Dim, "·", peopleColumn-2-c.Col())
	drawHeading(c.To(peopleColumn), "People")
	for row := range rows {
		if row < s.fixed {
			s.drawOffer(c, row)
		}
		if from+row < to {
			s.drawPerson(c.To(peopleColumn), from+row, from, to)
		}
		c.End()
	}
	s.drawTables(c, c.Left()-1)
}

// drawNarrow gives the people the whole screen while the cursor is among them.
func (s *lobby) drawNarrow(c *canvas.Canvas) {
	if s.at < s.firstPerson {
		for i := range s.fixed {
			s.drawOffer(c, i)
			c.End()
		}
		s.drawTables(c, c.Left()-1-min(len(s.offers)-s.firstPerson, 2)-1)
	}
	drawHeading(c, "People")
	from, to := cursor{s.at - s.firstPerson}.window(len(s.offers)-s.firstPerson, c.Left())
	for i := from; i < to; i++ {
		s.drawPerson(c, i, from, to)
		c.End()
	}
}

func (s *lobby) drawTables(c *canvas.Canvas, rows int) {
	drawHeading(c, "Tables")
	tables := s.firstPerson - s.fixed
	if tables == 0 && c.Wide() {
		c.Space(2).Wrap(canvas.Plain, "It's quiet, so the best seats are free. Challenge someone, host a table and send a friend its line, or try a quick match: the computer steps in if nobody comes.")
	} else if tables == 0 {
		c.Space(2).Text(canvas.Plain, "None: the best seats are free.").End()
	}
	from, to := cursor{min(s.at, s.firstPerson-1) - s.fixed}.window(tables, rows-pick(tables > rows, 1, 0))
	for i := from; i < to; i++ {
		s.drawOffer(c, s.fixed+i)
		c.End()
	}
	if to < tables {
		c.Space(2).Text(canvas.Dim, "↓ ").Number(canvas.Dim, tables-to, 0).Text(canvas.Dim, " more").End()
	}
}

// drawPerson draws the ith of the people, of whom those in a range are shown.
func (s *lobby) drawPerson(c *canvas.Canvas, i, from, to int) {
	o := &s.offers[s.firstPerson+i]
	style := cursor{s.at - s.firstPerson}.pointOrMore(c, i, from, to, len(s.offers)-s.firstPerson)
	if style == canvas.Plain {
		style = pick(o.here, canvas.Blue, canvas.Dim)
	}
	detail := pick(o.here, o.detail, o.detail+" away")
	c.Clip(style, o.label, c.Width-c.Col()-len(detail)-1).Right(canvas.Dim, detail, c.Width)
}

func (s *lobby) drawOffer(c *canvas.Canvas, i int) {
	o := &s.offers[i]
	c.Text(s.point(c, i), o.label)
	// In a narrow window, one long label must not cost every row its detail.
	column := pick(c.Wide() && o.code != "", s.labelWidth, labelWidth+1)
	if s.sharedQuick && i == 0 {
		drawChoice(c.To(column-2), o.detail, s.at == 0)
		return
	}
	c.Space(1).To(column)
	if o.code == "" {
		c.Text(canvas.Dim, o.detail)
		return
	}
	if c.Wide() {
		c.Text(canvas.Dim, o.code).Space(2)
	}
	c.Text(canvas.Plain, o.detail)
}

// drawHeading starts a part of a screen.
func drawHeading(c *canvas.Canvas, heading string) {
	c.Text(canvas.Violet|canvas.Bold, heading).Space(1).Fill(canvas.Dim, "·", c.Width).End()
}
