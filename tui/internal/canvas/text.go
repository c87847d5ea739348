package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"arcade.example/arcade/internal/text/cells"
	"arcade.example/arcade/internal/text/plaintext"
)

// narrowWidth returns the width of a text made of narrow runes alone.
func narrowWidth(s string) (width int, narrow bool) {
	for _, r := range s {
		if !cells.Narrow(r) {
			return 0, false
		}
		width++
	}
	return width, true
}

// Width returns the number of cells that a text is given.
func Width(s string) int {
	if width, narrow := narrowWidth(s); narrow {
		return width
	}
	return cells.Width(printable(s))
}

// printable keeps a user's text from acting on the terminal.
func printable(s string) string {
	var text strings.Builder
	for i, r := range s {
		switch {
		case unicode.Is(unicode.Join_Control, r):
			// With no letter or emoji to join, it would join whatever is drawn next.
			if next, size := utf8.DecodeRuneInString(s[i+utf8.RuneLen(r):]); size > 0 && joinable(next) {
				text.WriteRune(r)
			}
		case plaintext.Rune(r) == r:
			text.WriteRune(r)
		default:
			text.WriteByte('?')
		}
	}
	return text.String()
}

func joinable(r rune) bool {
	return unicode.IsLetter(r) || !cells.Narrow(r) && unicode.In(r, unicode.So, unicode.Cn)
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
		if cells.Narrow(r) {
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

// asciiFor returns the stand-in for a rune, and how many of it are as wide as the rune.
func asciiFor(r rune) (standIn rune, n int) {
	if r < utf8.RuneSelf {
		return r, 1
	}
	if symbol := asciiSymbol(r); symbol != 0 {
		return symbol, 1
	}
	if base := norm.NFD.String(string(r))[0]; base < utf8.RuneSelf {
		return rune(base), 1
	}
	return '?', min(cells.RuneWidth(r), 2)
}

func asciiSymbol(r rune) rune {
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
