// Package lineedit is a line of text being typed, on the full screen or in line mode.
package lineedit

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// The joiners are invisible, but Persian and the scripts of India are spelled with them.
const (
	nonJoiner = '\u200c'
	joiner    = '\u200d'
)

// maxCharacter is the most bytes that one backspace erases, and so the most
// that it reads. The longest emoji has 35.
const maxCharacter = 64

// Editor holds the line. Text is added and erased only at its end.
type Editor struct {
	// MaxBytes and MaxRunes bound the line; 0 is no bound.
	MaxBytes, MaxRunes int

	text []byte
}

// Change is what a key did to the end of the line.
type Change struct {
	Added, Erased string
	// Full says that some text did not fit.
	Full bool
}

// String returns the line.
func (e *Editor) String() string { return string(e.text) }

// Empty says that the line has no text.
func (e *Editor) Empty() bool { return len(e.text) == 0 }

// Take returns the line and starts the next.
func (e *Editor) Take() string { return e.eraseFrom(0).Erased }

// Press types a key's text, or erases a character, a word or the line.
func (e *Editor) Press(key tea.KeyPressMsg) Change {
	switch key.String() {
	case "backspace", "ctrl+h":
		return e.eraseFrom(lastCharacter(e.text))
	case "ctrl+w":
		word := bytes.TrimRightFunc(e.text, unicode.IsSpace)
		return e.eraseFrom(len(bytes.TrimRightFunc(word, func(r rune) bool { return !unicode.IsSpace(r) })))
	case "ctrl+u":
		return e.eraseFrom(0)
	}
	return e.Insert(key.Text)
}

// Insert adds as much of text as fits, without anything that could act on a terminal.
func (e *Editor) Insert(text string) (change Change) {
	had := len(e.text)
	for _, r := range text {
		if !unicode.IsGraphic(r) && r != nonJoiner && r != joiner {
			continue
		}
		if change.Full = !e.fits(r); change.Full {
			break
		}
		e.text = utf8.AppendRune(e.text, r)
	}
	change.Added = string(e.text[had:])
	return change
}

func (e *Editor) fits(r rune) bool {
	return (e.MaxBytes == 0 || len(e.text)+utf8.RuneLen(r) <= e.MaxBytes) &&
		(e.MaxRunes == 0 || utf8.RuneCount(e.text) < e.MaxRunes)
}

func (e *Editor) eraseFrom(at int) Change {
	erased := string(e.text[at:])
	e.text = e.text[:at]
	return Change{Erased: erased}
}

// lastCharacter finds where the last character begins, with its accents and joined parts.
func lastCharacter(text []byte) (at int) {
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
