package console

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	ctrlC  = 0x03
	ctrlD  = 0x04
	ctrlU  = 0x15
	ctrlW  = 0x17
	escape = 0x1b
	del    = 0x7f
)

// event is what a byte of input did.
type event int

const (
	edited event = iota
	entered
	interrupted
)

// sequence is how far into an escape sequence the input is.
type sequence int

const (
	outside     sequence = iota
	afterEscape          // ESC
	inControl            // ESC [, up to a final byte
	beforeLast           // one more byte, as in ESC O A
	inString             // ESC ] and its kin, up to BEL or ESC \
)

// editor builds a line a byte at a time.
type editor struct {
	raw   bool
	limit int

	text     []byte
	tooLong  bool
	unended  int
	partial  []byte // the first bytes of a character
	sequence sequence
	afterCR  bool
}

// take returns the line and starts the next.
func (e *editor) take() Line {
	line := Line{TooLong: e.tooLong}
	if !e.tooLong {
		// Windows shells put a byte order mark before what they pipe.
		line.Text = strings.TrimPrefix(string(e.text), "\ufeff")
	}
	*e = editor{raw: e.raw, limit: e.limit, text: e.text[:0], afterCR: e.afterCR}
	return line
}

// press takes one byte, and returns what a terminal should show for it.
func (e *editor) press(b byte) (echo string, _ event) {
	afterCR := e.afterCR
	e.afterCR = b == '\r'
	e.unended++
	switch {
	case b == '\n' && afterCR:
	case b == '\n' || b == '\r':
		return "\n", entered
	case !e.raw:
		e.add(b)
	case b == ctrlC || b == ctrlD && len(e.text) == 0:
		return "", interrupted
	case b == escape || e.sequence != outside:
		e.sequence = e.sequence.next(b)
	case b == '\b' || b == del:
		_, size := utf8.DecodeLastRune(e.text)
		return e.erase(len(e.text) - size), edited
	case b == ctrlU:
		return e.erase(0), edited
	case b == ctrlW:
		return e.erase(bytes.LastIndexByte(bytes.TrimRight(e.text, " "), ' ') + 1), edited
	default:
		return e.typed(b), edited
	}
	return "", edited
}

func (e *editor) add(b ...byte) (fits bool) {
	if e.tooLong = e.tooLong || len(e.text)+len(b) > e.limit; !e.tooLong {
		e.text = append(e.text, b...)
	}
	return !e.tooLong
}

// typed keeps only whole, printable characters, since they are echoed.
func (e *editor) typed(b byte) (echo string) {
	if utf8.RuneStart(b) {
		e.partial = e.partial[:0]
	}
	if e.partial = append(e.partial, b); !utf8.FullRune(e.partial) {
		return ""
	}
	if r, _ := utf8.DecodeRune(e.partial); r != utf8.RuneError && unicode.IsPrint(r) && e.add(e.partial...) {
		echo = string(r)
	}
	e.partial = e.partial[:0]
	return echo
}

// erase cuts the text to keep bytes, and rubs the rest out with no escape code.
func (e *editor) erase(keep int) (echo string) {
	cells := ansi.StringWidth(string(e.text[keep:]))
	e.text, e.tooLong = e.text[:keep], false
	return strings.Repeat("\b \b", cells)
}

func (s sequence) next(b byte) sequence {
	switch {
	case b == escape:
		return afterEscape
	case s == afterEscape && b == '[':
		return inControl
	case s == afterEscape && b == 'O', s == inControl && b == '[':
		return beforeLast
	case s == afterEscape && strings.IndexByte("]PX^_", b) >= 0, s == inString && b != '\a':
		return inString
	case s == inControl && b < '@':
		return inControl
	}
	return outside
}
