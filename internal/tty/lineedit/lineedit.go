// Package lineedit is a line of text being typed, on the full screen or in line mode.
package lineedit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"arcade.example/arcade/internal/text/plaintext"
)

// maxCharacter is the most bytes that one step back passes, and so the most
// that it reads. The longest emoji has 35.
const maxCharacter = 64

// Editor holds the line, and a cursor in it.
type Editor struct {
	// MaxBytes and MaxRunes bound the line; 0 is no bound.
	MaxBytes, MaxRunes int

	text string
	// cursor is an offset in text.
	cursor int
}

// Change is what a key did to the line.
type Change struct {
	Erased bool
	// Full says that some text did not fit.
	Full bool
}

// String returns the line.
func (e *Editor) String() string { return e.text }

// Before returns the part of the line before the cursor.
func (e *Editor) Before() string { return e.text[:e.cursor] }

// After returns the part of the line after the cursor.
func (e *Editor) After() string { return e.text[e.cursor:] }

// Empty says that the line has no text.
func (e *Editor) Empty() bool { return e.text == "" }

// Take returns the line and starts the next.
func (e *Editor) Take() string {
	text := e.text
	e.text, e.cursor = "", 0
	return text
}

// Press types a key's text, moves the cursor or erases, with the keys of a shell.
func (e *Editor) Press(key tea.KeyPressMsg) Change {
	switch key.String() {
	case "left", "ctrl+b":
		e.cursor = lastCharacter(e.Before())
	case "right", "ctrl+f":
		e.cursor = e.next()
	case "home", "ctrl+a":
		e.cursor = 0
	case "end", "ctrl+e":
		e.cursor = len(e.text)
	case "backspace", "ctrl+h":
		return e.erase(lastCharacter(e.Before()), e.cursor)
	case "delete", "ctrl+d":
		return e.erase(e.cursor, e.next())
	case "ctrl+w":
		word := strings.TrimRightFunc(e.Before(), unicode.IsSpace)
		rest := strings.TrimRightFunc(word, func(r rune) bool { return !unicode.IsSpace(r) })
		return e.erase(len(rest), e.cursor)
	case "ctrl+u":
		return e.erase(0, e.cursor)
	case "ctrl+k":
		return e.erase(e.cursor, len(e.text))
	default:
		return e.Insert(key.Text)
	}
	return Change{}
}

// Insert adds as much of text as fits, without anything that could act on a terminal.
func (e *Editor) Insert(text string) Change {
	for _, r := range strings.Map(plaintext.Rune, text) {
		if !e.fits(r) {
			return Change{Full: true}
		}
		e.text = e.Before() + string(r) + e.After()
		e.cursor += utf8.RuneLen(r)
	}
	return Change{}
}

func (e *Editor) fits(r rune) bool {
	return (e.MaxBytes == 0 || len(e.text)+utf8.RuneLen(r) <= e.MaxBytes) &&
		(e.MaxRunes == 0 || utf8.RuneCountInString(e.text) < e.MaxRunes)
}

func (e *Editor) erase(from, to int) Change {
	e.text, e.cursor = e.text[:from]+e.text[to:], from
	return Change{Erased: from < to}
}

// next finds where the character after the cursor ends.
func (e *Editor) next() int {
	character, _ := ansi.FirstGraphemeCluster(e.After(), ansi.GraphemeWidth)
	return e.cursor + len(character)
}

// lastCharacter finds where the last character begins, with its accents and joined parts.
func lastCharacter(text string) (at int) {
	at = max(len(text)-maxCharacter, 0)
	for at < len(text) && !utf8.RuneStart(text[at]) {
		at++
	}
	for at < len(text) {
		character, _ := ansi.FirstGraphemeCluster(text[at:], ansi.GraphemeWidth)
		if at+len(character) == len(text) {
			break
		}
		at += len(character)
	}
	return at
}
