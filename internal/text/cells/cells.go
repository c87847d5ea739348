// Package cells measures text for terminals, which do not agree on its width:
// some add up its code points, some go by grapheme cluster, and some draw
// East Asian Ambiguous characters, such as é and я, two cells wide.
package cells

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/width"
)

// Narrow says that a rune is printable and one cell wide, for the runes that
// screens are made of. It spares them the cost of Unicode's tables.
func Narrow(r rune) bool {
	return r >= ' ' && r <= '~' || r >= 0x2500 && r <= 0x25cf || r >= '←' && r <= '↓' || r == '·' || r == '…' || r == '★'
}

// Width is the room that a text needs, whether it is measured by code point or
// by cluster. An ambiguous character counts as one cell, as on most terminals.
func Width(s string) (cells int) {
	for _, r := range s {
		cells += RuneWidth(r)
	}
	return cells
}

// RuneWidth is what a character adds to the Width of a text.
func RuneWidth(r rune) int {
	const emojiStyle = '\ufe0f' // it may widen the character before it
	switch {
	case r < utf8.RuneSelf, r == emojiStyle:
		return 1
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	}
	return max(ansi.StringWidth(string(r)), 1)
}

// Disputed reports whether a character may make a terminal draw a text wider
// or narrower than its Width.
func Disputed(r rune) bool {
	if r < utf8.RuneSelf {
		return false
	}
	// In these scripts, no letter joins its neighbour in a cluster.
	separate := unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana) ||
		r >= '가' && r <= '힣' || r == 'ー'
	return !separate || !unicode.IsLetter(r) || width.LookupRune(r).Kind() == width.EastAsianAmbiguous
}

// Truncate shortens a text to a Width of at most room, ending it with "…".
func Truncate(s string, room int) string {
	if Width(s) <= room {
		return s
	}
	if room < 1 {
		return ""
	}
	for i, r := range s {
		room -= RuneWidth(r)
		if room < 1 {
			// A joiner would pull the ellipsis into the cell before it.
			return strings.TrimRight(s[:i], "\u200d") + "…"
		}
	}
	return s
}
