// Package names decides what a player may be called, and which names are too
// alike for two players to have.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"

	"arcade.example/arcade/internal/cells"
)

// MaxWidth is the most terminal cells that a new name takes. A stored name may
// be wider.
const MaxWidth = 20

const (
	maxBytes = 200 // checked before any Unicode work
	maxMarks = 3   // on one letter; more would spill over other lines

	// After ASCII's come the Japanese and the Catalan middle dot, the Hebrew
	// geresh and gershayim, the Greek numeral sign and the Tibetan tsheg.
	// PRECIS allows all but the last only beside their own script.
	separators = " -_.'" + "\u30fb\u00b7\u05f3\u05f4\u0375\u0f0b"
	// A geresh belongs to its letter, so a hyphen may follow it.
	geresh = '\u05f3'
)

// No error repeats the name, so each is safe to show anywhere.
var (
	errEmpty      = errors.New("a name needs at least one letter")
	errLong       = fmt.Errorf("a name is at most %d letters wide", MaxWidth)
	errCharacters = errors.New("a name has only letters, digits, spaces, hyphens, underscores, dots and apostrophes")
	errStart      = errors.New("a name starts with a letter or a digit")
	errSeparators = errors.New("a name cannot have two of - _ . ' in a row")
	errMarks      = errors.New("a name cannot have loose or stacked accents")
	errScripts    = errors.New("a name keeps to one alphabet")
	errDisguise   = errors.New("a name cannot imitate Latin letters with another alphabet")
	errReserved   = errors.New("that name is kept for the arcade itself")
)

// Clean returns a name as it is to be stored and shown, and its Key. The error
// states the rule that was broken, in words for the player.
func Clean(raw string) (name, key string, err error) {
	raw = strings.TrimSpace(raw)
	switch {
	case raw == "":
		return "", "", errEmpty
	case len(raw) > maxBytes:
		return "", "", errLong
	case !utf8.ValidString(raw):
		return "", "", errCharacters
	}
	name, err = precis.Nickname.String(strings.Map(plainApostrophe, raw))
	if err != nil {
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
	case !oneScript(name):
		return "", "", errScripts
	case disguised(name, key):
		return "", "", errDisguise
	case reserved(name, key):
		return "", "", errReserved
	}
	return name, key, nil
}

// plainApostrophe undoes a keyboard's curly apostrophe, and its look-alikes.
func plainApostrophe(r rune) rune {
	if strings.ContainsRune("‘’ʻʼ", r) {
		return '\''
	}
	return r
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
		case i == 0:
			return errStart
		case r != ' ' && previous != ' ' && isSeparator(previous) && previous != geresh:
			return errSeparators
		}
		previous = r
	}
	return nil
}

func isSeparator(r rune) bool { return strings.ContainsRune(separators, r) }
