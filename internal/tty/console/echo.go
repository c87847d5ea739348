package console

import (
	"bytes"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/arcade/internal/text/cells"
)

// echo is the prompt and the typed text as the terminal shows them. It writes an
// escape code only to go back up a line that has wrapped, so that typing works
// on any terminal and a screen reader hears only what changed.
type echo struct {
	out *bytes.Buffer
	// columns is the width of the window when the line began.
	columns int

	line string
	// cursor is an offset in line, and cell is where the terminal has it, counted across rows.
	cursor, cell int
}

// show brings the terminal to a line, with the cursor between its two parts.
func (e *echo) show(before, after string) {
	line := before + after
	if line != e.line {
		same := commonStart(e.line, line)
		// Blanks cover the rest of the old line, however the terminal measured it.
		blanks := max(e.cellAfter(e.line)-e.cellAfter(line), cells.Width(e.line[same:])-ansi.StringWidth(line[same:]), 0)
		e.moveTo(same)
		e.line = line + strings.Repeat(" ", blanks)
		e.moveTo(len(e.line))
	}
	e.moveTo(commonStart(before, line)) // never between a letter and its accent
	e.line = line
}

// end leaves the line for a new row.
func (e *echo) end() {
	e.moveTo(len(e.line))
	if !e.justWrapped() {
		e.out.WriteByte('\n')
	}
	e.line, e.cursor, e.cell = "", 0, 0
}

func (e *echo) justWrapped() bool { return e.cell > 0 && e.cell%e.columns == 0 }

func (e *echo) moveTo(offset int) {
	if offset < e.cursor {
		e.backTo(offset)
	}
	if offset > e.cursor {
		e.writeTo(offset)
	}
}

// backTo moves to an offset, or to the start of the line if backspaces cannot be trusted to get there.
func (e *echo) backTo(offset int) {
	cell, row := e.cellAfter(e.line[:offset]), e.cell/e.columns
	if cell/e.columns == row && !strings.ContainsFunc(e.line[offset:e.cursor], cells.Disputed) {
		e.out.WriteString(strings.Repeat("\b", e.cell-cell))
		e.cursor, e.cell = offset, cell
		return
	}
	if row > 0 {
		e.out.WriteString(ansi.CursorUp(row))
	}
	e.out.WriteByte('\r')
	e.cursor, e.cell = 0, 0
}

// writeTo moves forward by writing the line.
func (e *echo) writeTo(offset int) {
	for e.cursor < offset {
		character, gap, width := e.place(e.line[e.cursor:offset], e.cell)
		e.out.WriteString(strings.Repeat(" ", gap) + character)
		e.cursor += len(character)
		e.cell += gap + width
	}
	if e.justWrapped() {
		// A terminal stays on a full row until it is given one more character.
		next, _, _ := e.place(e.line[offset:]+" ", e.cell)
		e.out.WriteString(next + "\r")
	}
}

// place measures the first character of a text at a cell. One that is too wide
// for the rest of the row leaves a gap there.
func (e *echo) place(text string, cell int) (character string, gap, width int) {
	character, width = ansi.FirstGraphemeCluster(text, ansi.WcWidth)
	if left := e.columns - cell%e.columns; width > left {
		gap = left
	}
	return character, gap, width
}

func (e *echo) cellAfter(text string) (cell int) {
	for text != "" {
		character, gap, width := e.place(text, cell)
		text = text[len(character):]
		cell += gap + width
	}
	return cell
}

// commonStart is the length of the whole characters that two texts begin with.
func commonStart(a, b string) (length int) {
	for {
		ofA, _ := ansi.FirstGraphemeCluster(a[length:], ansi.WcWidth)
		ofB, _ := ansi.FirstGraphemeCluster(b[length:], ansi.WcWidth)
		if ofA != ofB || ofA == "" {
			return length
		}
		length += len(ofA)
	}
}
