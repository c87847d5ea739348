package chat

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/text/plaintext"
)

// Mode is how much may be said.
type Mode string

// Phrases allows only the arcade's own.
const (
	Off     Mode = "off"
	Phrases Mode = "phrases"
	On      Mode = "on"
)

// MaxText is the length of a line, in characters.
const MaxText = 200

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

// clean returns a line as it is to be stored and shown.
func clean(typed string) (string, error) {
	text, err := plaintext.Clean(typed)
	switch {
	case err != nil:
		return "", fault.Refuse(fault.Invalid, "That line was not sent: %v.", err)
	case text == "":
		return "", fault.Refuse(fault.Invalid, "There is nothing to say in that. Try: %s", GoodGame)
	case utf8.RuneCountInString(text) > MaxText:
		return "", fault.Refuse(fault.Invalid, "A line of chat is at most %d characters.", MaxText)
	}
	return text, nil
}
