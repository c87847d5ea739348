package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// narrow says that a rune is printable and one cell wide, for the runes that
// screens are made of. It spares them the cost of grapheme clustering.
func narrow(r rune) bool {
	return r >= ' ' && r <= '~' || r >= 0x2500 && r <= 0x25cf || r >= '←' && r <= '↓' || r == '·' || r == '…' || r == '★'
}

// simpleWidth returns the width of a text made of narrow runes alone.
func simpleWidth(s string) (width int, simple bool) {
	for _, r := range s {
		if !narrow(r) {
			return 0, false
		}
		width++
	}
	return width, true
}

// Width returns the number of cells that a text takes.
func Width(s string) int {
	if width, simple := simpleWidth(s); simple {
		return width
	}
	return ansi.StringWidth(printable(s))
}

// printable keeps a user's text from acting on the terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, s)
}

// Break returns the first line of a text wrapped to a width, and the rest.
func Break(s string, width int) (line, rest string) {
	used, space := 0, -1
	for i, r := range s {
		if r == '\n' {
			return s[:i], s[i+1:]
		}
		if r == ' ' {
			space = i
		}
		if narrow(r) {
			used++
		} else {
			used += Width(string(r))
		}
		switch {
		case used <= width || i == 0:
		case space > 0:
			return s[:space], strings.TrimLeft(s[space:], " ")
		default:
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// Height returns the number of lines of a text wrapped to a width.
func Height(s string, width int) (lines int) {
	for ; s != ""; lines++ {
		_, s = Break(s, width)
	}
	return lines
}

// appendASCII appends a stand-in of the same width for every rune.
func appendASCII(buf []byte, s string) []byte {
	for _, r := range s {
		if r < utf8.RuneSelf {
			buf = append(buf, byte(r))
		} else if b := standIn(r); b != 0 {
			buf = append(buf, b)
		} else if base := norm.NFD.String(string(r))[0]; base < utf8.RuneSelf {
			buf = append(buf, base)
		} else {
			buf = append(buf, "??"[:min(Width(string(r)), 2)]...)
		}
	}
	return buf
}

func standIn(r rune) byte {
	switch r {
	case '─', '━':
		return '-'
	case '│', '┤', '▌':
		return '|'
	case '╭', '╮', '╰', '╯', '└', '▒':
		return '+'
	case '█', '▀', '▇', '▆', '▅':
		return '#'
	case '▄', '▃', '▂', '▁':
		return '_'
	case '·', '…':
		return '.'
	case '●':
		return 'O'
	case '▸', '→':
		return '>'
	case '◂', '←':
		return '<'
	case '↑', '▲':
		return '^'
	case '↓':
		return 'v'
	case '★':
		return '*'
	}
	return 0
}
