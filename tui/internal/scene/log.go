package scene

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/tui/internal/canvas"
)

// logLength is the most lines of the past that a screen has room for.
const logLength = 6

// Nobody is the seat of an entry that needs no name before it.
const Nobody = -1

// Entry is something that a seat did, as in "rolled 4".
type Entry struct {
	Seat int
	Text string
}

// Record adds an entry to the log.
func (s *Scene) Record(seat int, text string) {
	if len(s.Log) == logLength {
		s.Log = append(s.Log[:0], s.Log[1:]...)
	}
	s.Log = append(s.Log, Entry{seat, text})
}

// Late is added to the words for a move, if the clock made it.
func Late(step engine.Step) string {
	if step.Timeout {
		return " (out of time)"
	}
	return ""
}

// DrawLog fills the remaining rows with the log, or with how to play while that is empty.
func (s *Scene) DrawLog(c *canvas.Canvas) {
	indent := 0
	if c.Wide() {
		c.End()
		indent = 2
	}
	first, room := len(s.Log), c.Left()-s.RowsBelow
	if how := s.Info.Help[min(1, len(s.Info.Help)-1)]; len(s.Log) == 0 && canvas.Height(how, c.Width-indent) <= room {
		c.Space(indent).Wrap(canvas.Dim, how)
	}
	for ; first > 0; first-- {
		entry := s.Log[first-1]
		_, rest := canvas.Break(entry.Text, c.Width-indent-min(canvas.Width(s.Seats[entry.Seat].Name), c.Width/3)-1)
		if room -= 1 + canvas.Height(rest, c.Width-4); room < 0 {
			break
		}
	}
	for i := first; i < len(s.Log); i++ {
		style, seat := canvas.Dim, &s.Seats[s.Log[i].Seat]
		if i >= len(s.Log)-len(s.Seats) {
			style = canvas.Plain
		}
		c.Space(indent).Clip(seat.Colour, seat.Name, c.Width/3).Space(1)
		text, rest := canvas.Break(s.Log[i].Text, c.Width-c.Col())
		c.Text(style, text).End().Space(min(len(rest), 4)).Wrap(style, rest)
	}
}
