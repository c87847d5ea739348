package frame

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/arcade/internal/text/cells"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// String returns the frame as lines of text with escape codes, for Bubble Tea's own renderer.
func (f *Frame) String() string {
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	for y := range f.Height() {
		if y > 0 {
			out.WriteByte('\n')
		}
		f.Row(y).WriteANSI(out)
	}
	return out.String()
}

// WriteANSI writes the whole row for a terminal that is in the plain style, and leaves it so.
func (r Row) WriteANSI(out *bytes.Buffer) {
	var current Style
	setStyle := func(to Style) {
		if to != current {
			WriteStyleChange(out, current, Style{})
			WriteStyleChange(out, Style{}, to)
			current = to
		}
	}
	writeCells := func(run []Cell) {
		for len(run) > 0 {
			setStyle(run[0].Style)
			text := out.AvailableBuffer()
			for ; len(run) > 0 && run[0].Style == current; run = run[1:] {
				text = utf8.AppendRune(text, rune(run[0].Char))
			}
			out.Write(text)
		}
	}
	column := 0
	for _, span := range r.Spans {
		writeCells(r.Cells[column:span.Column])
		setStyle(span.Style)
		span.writeANSI(out)
		column = span.Column + span.Width
	}
	writeCells(r.Cells[column:])
	setStyle(Style{})
}

// writeANSI leaves the cursor after the span, however the terminal measures its text.
func (s Span) writeANSI(out *bytes.Buffer) {
	out.WriteString(s.Text)
	// The screens' own runes are left out: a terminal that draws those wide needs the ASCII theme.
	if !strings.ContainsFunc(s.Text, func(r rune) bool { return !cells.Narrow(r) && cells.Disputed(r) }) {
		return
	}
	// Bubble Tea's renderer ignores the cursor movement, and needs blanks where its own measure falls short.
	for range s.Width - ansi.StringWidthWc(s.Text) {
		out.WriteByte(' ')
	}
	out.WriteString(ansi.CursorHorizontalAbsolute(s.Column + s.Width + 1))
}

// The codes of a style's parts (ECMA-48).
const (
	codeReset        = 0
	codeBold         = 1
	codeIndexed      = 5
	codeReverse      = 7
	codeNotBold      = 22
	codeBasic        = 30
	codeForeground   = 38
	codeBackground   = 48
	codeNoBackground = 49
	codeBright       = 90
)

// The first 16 colours have codes of their own, which old terminals know.
const (
	firstBright  Colour = 8
	firstIndexed Colour = 16
)

// WriteStyleChange writes the shortest code that takes a terminal from one style to another.
func WriteStyleChange(out *bytes.Buffer, from, to Style) {
	if from == to {
		return
	}
	if to == (Style{}) {
		out.WriteString(ansi.ResetStyle)
		return
	}
	out.WriteString("\x1b[")
	start := out.Len()
	add := func(codes ...int) {
		for _, code := range codes {
			if out.Len() > start {
				out.WriteByte(';')
			}
			out.Write(strconv.AppendInt(out.AvailableBuffer(), int64(code), 10))
		}
	}
	if needsReset(from, to) {
		add(codeReset)
		from = Style{}
	}
	if to.Has(Bold) && !from.Has(Bold) {
		add(codeBold)
	} else if from.Has(Bold) && !to.Has(Bold) {
		add(codeNotBold)
	}
	if to.Has(Reverse) && !from.Has(Reverse) {
		add(codeReverse)
	}
	switch colour := to.Foreground(); {
	case colour == from.Foreground():
	case colour < firstBright:
		add(codeBasic + int(colour))
	case colour < firstIndexed:
		add(codeBright + int(colour-firstBright))
	default:
		add(codeForeground, codeIndexed, int(colour))
	}
	switch colour := to.Background(); colour {
	case from.Background():
	case 0:
		add(codeNoBackground)
	default:
		add(codeBackground, codeIndexed, int(colour))
	}
	out.WriteByte('m')
}

// needsReset reports whether a change must first turn everything off. That is the only way in
// which old terminals can turn anything off. One that has 256 colours can keep its colour.
func needsReset(from, to Style) bool {
	losesEffect := from.Effects&^to.Effects&(Bold|Reverse) != 0
	losesColour := from.Foreground() != 0 && to.Foreground() == 0 || from.Background() != 0 && to.Background() == 0
	keepsIndexedColour := from.Foreground() == to.Foreground() && from.Foreground() >= firstIndexed && !from.Has(Reverse)
	return (losesEffect || losesColour) && !keepsIndexedColour
}
