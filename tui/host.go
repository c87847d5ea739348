package tui

import (
	"slices"
	"strconv"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
	"arcade.example/arcade/tui/internal/canvas"
)

// The rows of the host form.
const (
	fieldGame = iota
	fieldSeats
	fieldComputers
	fieldClock
	fieldPrivate
	fields
)

// hostForm sets up a table.
type hostForm struct {
	base
	cursor
	table hall.TableOptions
}

func newHostForm(m *Model) *hostForm {
	return &hostForm{base: base{m}, table: hall.TableOptions{Game: games.All()[0], Seats: engine.MinSeats, Clock: hall.DefaultClock}}
}

func (*hostForm) title() (string, string) { return "HOST", "a table" }

func (*hostForm) bind(b *bindings) {
	b.main(keyChoose, "open table")
	b.pair(keyUp, keyDown, "move")
	b.pair(keyLeft, keyRight, "change")
	b.add(keyBack, "back")
}

func (s *hostForm) press(k key) {
	switch k {
	case keyChoose:
		s.m.playInstead(s.m.visit.Host(s.table))
	case keyLeft, keyRight:
		s.change(k)
	case keyBack:
		s.m.pop()
	default:
		s.move(k, fields)
	}
}

func (s *hostForm) change(k key) {
	switch t := &s.table; s.at {
	case fieldGame:
		t.Game = neighbour(games.All(), t.Game, k)
	case fieldSeats:
		t.Seats = engine.MinSeats + turn(t.Seats-engine.MinSeats, k, engine.MaxSeats-engine.MinSeats+1)
		t.Computers = min(t.Computers, t.Seats-1)
	case fieldComputers:
		t.Computers = turn(t.Computers, k, t.Seats)
	case fieldClock:
		clocks := []time.Duration{hall.MinClock, hall.DefaultClock, time.Minute, 5 * time.Minute, time.Hour, 8 * time.Hour, hall.MaxClock}
		t.Clock = neighbour(clocks, t.Clock, k)
	case fieldPrivate:
		t.Private = !t.Private
	}
}

// neighbour returns the choice to the left or right of the current one.
func neighbour[T comparable](choices []T, current T, k key) T {
	return choices[turn(slices.Index(choices, current), k, len(choices))]
}

func (s *hostForm) draw(c *canvas.Canvas) {
	t, info := s.table, s.table.Game.Info()
	listed, who := "public", "It is listed in the lobby, for anyone to join or watch."
	if t.Private {
		listed, who = "private", "Only those who have its code can join or watch."
	}
	rows := [fields]struct{ label, value, help string }{
		{"Game", info.Title, info.Help[0]},
		{"Seats", strconv.Itoa(t.Seats), "Play starts when every seat is taken."},
		{"Computers", strconv.Itoa(t.Computers), "Seats that the computer takes now. You can fill the rest later."},
		{"Clock", words.Span(t.Clock) + " a move", "When time runs out the safe move is played. Three in a row resigns."},
		{"Table", listed, who},
	}
	c.End()
	if c.Wide() {
		s.m.drawChairs(c, t.Seats, func(seat int) (canvas.Style, bool) {
			return canvas.SeatColour(seat), seat == 0 || seat >= t.Seats-t.Computers
		})
		c.End()
	}
	indent := c.Width/2 - 15
	for i, row := range rows {
		c.Text(s.point(c.To(indent), i), row.label).To(indent + 14)
		drawChoice(c, row.value, i == s.at)
		c.End()
	}
	c.End().Centre(canvas.Dim, rows[s.at].help)
}
