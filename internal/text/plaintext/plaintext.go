// Package plaintext is the one rule for text that a person writes and others
// read: it stays on one line, and can neither act on a terminal nor turn around
// what stands beside it.
package plaintext

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxMarks is the most accents on one letter. More would spill over the rows around it.
const maxMarks = 4

const (
	// blackFlag and the tags after it spell a flag such as that of Wales.
	blackFlag         = '\U0001f3f4'
	firstTag, lastTag = '\U000e0020', '\U000e007f'

	mongolianVowelSeparator = '\u180e'
)

// Clean returns a line with single spaces, less the invisible characters that
// mean nothing to its reader. A line that shows nothing becomes empty. The error
// is for text whose meaning is not plain, and never repeats it.
func Clean(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("it is not UTF-8")
	}
	var line strings.Builder
	var previous rune
	marks := 0
	visible := false
	for _, typed := range text {
		r := Rune(typed)
		switch {
		case r < 0 && unicode.IsControl(typed):
			return "", fmt.Errorf("it has the control character %U", typed)
		case r < 0, isTag(r) && previous != blackFlag && !isTag(previous):
			continue
		case isTag(r):
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
			marks++
		default:
			marks = 0
			visible = visible || !unicode.IsSpace(r)
		}
		if marks > maxMarks {
			return "", fmt.Errorf("it has more than %d accents on one letter", maxMarks)
		}
		line.WriteRune(r)
		previous = r
	}
	if !visible {
		return "", nil
	}
	return strings.Join(strings.Fields(line.String()), " "), nil
}

// Rune is the rule for one character, in the form that strings.Map takes. It lists
// what goes and not what stays, so that characters newer than Go's tables stay.
func Rune(r rune) rune {
	switch {
	case r >= ' ' && r <= '~':
		return r
	case unicode.IsSpace(r) && !unicode.Is(unicode.Zs, r): // a tab or a line break
		return ' '
	case isTag(r), r == mongolianVowelSeparator, unicode.In(r, unicode.Join_Control, unicode.Prepended_Concatenation_Mark):
		// Unicode files these with the direction marks, but words and emoji are spelled with them.
		return r
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point):
		return -1
	}
	return r
}

func isTag(r rune) bool { return r >= firstTag && r <= lastTag }
