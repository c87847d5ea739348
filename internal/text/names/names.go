// Package names decides what a player may be called, and which names are too
// alike for two players to have.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"arcade.example/arcade/internal/text/cells"
)

// MaxWidth is the most terminal cells that a new name takes. A stored name may
// be wider.
const MaxWidth = 20

const (
	maxBytes = 200 // checked before any Unicode work
	maxMarks = 3   // on one letter; more would spill over other lines

	// After ASCII's come the two middle dots, the Hebrew geresh and gershayim,
	// the Greek numeral sign and the Tibetan tsheg.
	separators = " -_.'" + "\u30fb\u00b7\u05f3\u05f4\u0375\u0f0b"
	// A geresh belongs to its letter, so a hyphen may follow it.
	geresh = '\u05f3'
	// The Hawaiian okina is a letter that looks like an apostrophe, and is often typed as one.
	okina = 'ʻ'
)

// No error repeats the name, so each is safe to show anywhere.
var (
	errEmpty      = errors.New("a name needs at least one letter")
	errLong       = fmt.Errorf("a name is at most %d letters wide", MaxWidth)
	errCharacters = errors.New("a name has only letters, digits, spaces, hyphens, underscores, dots and apostrophes")
	errStart      = errors.New("a name starts with a letter or a digit")
	errSeparators = errors.New("a name cannot have two of - _ . ' in a row")
	errMarks      = errors.New("a name cannot have loose or stacked accents")
	errScripts    = errors.New("each word of a name keeps to one alphabet")
	errDisguise   = errors.New("a name cannot imitate Latin letters with another alphabet")
	errReserved   = errors.New("that name is kept for the arcade itself")
)

// Clean returns a name as it is to be stored and shown, and its Key. The error
// states the rule that was broken, in words for the player.
func Clean(raw string) (name, key string, err error) {
	if len(raw) > maxBytes {
		return "", "", errLong
	}
	name, ok := tidy(raw)
	if !ok {
		return "", "", errCharacters
	}
	if err := checkSpelling(name); err != nil {
		return "", "", err
	}
	key = Key(name)
	switch {
	case len(name) > maxBytes || cells.Width(name) > MaxWidth:
		return "", "", errLong
	case key == "" || !strings.ContainsFunc(name, unicode.IsLetter):
		return "", "", errEmpty
	case reserved(name, key):
		return "", "", errReserved
	}
	if err := checkScripts(name); err != nil {
		return "", "", err
	}
	return name, key, nil
}

func checkSpelling(name string) error {
	var previous rune
	marks := 0
	for i, r := range name {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Mc):
			marks++
			if !unicode.In(previous, unicode.L, unicode.M) || r == previous || marks > maxMarks {
				return errMarks
			}
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			marks = 0
		case unicode.Is(unicode.Join_Control, r):
			// PRECIS has checked that it stands where it changes a letter's shape.
		case !isSeparator(r):
			return errCharacters
		case i == 0 && !startsWell(name):
			return errStart
		case r != ' ' && previous != ' ' && isSeparator(previous) && previous != geresh:
			return errSeparators
		}
		previous = r
	}
	return nil
}

// startsWell allows one apostrophe before the first letter or digit, as in 't Hart.
func startsWell(name string) bool {
	return strings.IndexFunc(strings.TrimPrefix(name, "'"), func(r rune) bool { return unicode.In(r, unicode.L, unicode.Nd) }) == 0
}

func isSeparator(r rune) bool { return strings.ContainsRune(separators, r) }
