package chat

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"arcade.example/arcade/internal/fault"
)

// Mode is how much may be said.
type Mode string

// Phrases allows only the arcade's own.
const (
	Off     Mode = "off"
	Phrases Mode = "phrases"
	On      Mode = "on"
)

const (
	// MaxText is the length of a line, in characters.
	MaxText = 200
	// maxMarks is the most accents on one letter. More would spill over the rows around it.
	maxMarks = 4
)

// GoodGame is the phrase for the end of a match.
const GoodGame = "gg"

// AllPhrases lists what anyone may say, in the order of their keys.
func AllPhrases() []string {
	return []string{"hi", "good luck", "nice", "ouch", "oops", "thanks", GoodGame, "one more?", "anyone for a game?"}
}

// phrase finds the phrase that a text is, whatever its letter case and closing punctuation.
func phrase(text string) (string, bool) {
	bare := func(s string) string { return strings.ToLower(strings.TrimRight(s, ".!? ")) }
	phrases := AllPhrases()
	at := slices.IndexFunc(phrases, func(p string) bool { return bare(p) == bare(text) })
	return phrases[max(at, 0)], at >= 0
}

// clean returns a line with single spaces. It refuses anything that could act on a terminal or turn text around.
func clean(text string) (string, error) {
	text = strings.Join(strings.Fields(text), " ")
	switch {
	case utf8.RuneCountInString(text) > MaxText:
		return "", fault.Refuse(fault.Invalid, "A line of chat is at most %d characters.", MaxText)
	case !utf8.ValidString(text):
		return "", fault.Refuse(fault.Invalid, "Chat is in UTF-8, and that line is not.")
	}
	marks, visible := 0, false
	for _, r := range text {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Join_Control):
			if marks++; marks > maxMarks {
				return "", fault.Refuse(fault.Invalid, "A letter takes at most %d accents.", maxMarks)
			}
		case unicode.IsGraphic(r):
			marks, visible = 0, visible || r != ' '
		default:
			return "", fault.Refuse(fault.Invalid, "Chat takes only printable characters, and %U is not one.", r)
		}
	}
	if !visible {
		return "", fault.Refuse(fault.Invalid, "There is nothing to say in that. Try: %s", GoodGame)
	}
	return text, nil
}
