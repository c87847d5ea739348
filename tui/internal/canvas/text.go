package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"arcade.example/arcade/internal/text/cells"
	"arcade.example/arcade/internal/text/plaintext"
)

// disputed leaves out the screens' own runes: a terminal that draws those wide needs the ASCII theme.
func disputed(r rune) bool { return !cells.Narrow(r) && cells.Disputed(r) }

// simpleWidth returns the width of a text made of narrow runes alone.
func simpleWidth(s string) (width int, simple bool) {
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
	if width, simple := simpleWidth(s); simple {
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
			buf = append(buf, "??"[:min(cells.RuneWidth(r), 2)]...)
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
