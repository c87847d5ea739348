package command

import (
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/controls"
	"arcade.example/arcade/internal/words"
)

// movePrompt asks for one of the legal moves, as in "Roll or hold? [r/s]".
func movePrompt(declared []engine.Control, legal []engine.Action) string {
	var keys []string
	for _, choice := range controls.Open(declared, legal) {
		keys = append(keys, controls.Key(choice.Control))
	}
	return words.Capital(controls.Choices(declared, legal)) + "? [" + strings.Join(keys, "/") + "]"
}

// howToMove is the sentence that teaches a game's keys.
func howToMove(declared []engine.Control) string {
	text := "Type "
	for _, control := range declared {
		text += controls.KeyUsage(control) + " to " + string(control.Verb) + ", "
	}
	return text + "rules for the rules, or ? for more."
}

// matchHelp lists what may be typed during a match, beside what it does.
func matchHelp(info engine.Info) (rows [][]string) {
	for _, control := range info.Controls {
		rows = append(rows, []string{controls.Key(control) + " or " + controls.Usage(control), control.Help})
	}
	rows = append(rows,
		[]string{"cut PHRASE", "mix a phrase of your own into the dice to come"},
		[]string{"resign", "give the match up, as a loss"},
	)
	if !info.Unsolved {
		rows = append(rows, []string{"coach", "show the odds against the computer; the match stays off the boards"})
	}
	return append(rows,
		[]string{"seal", "read the dice's commitment now, and their seed at the end"},
		[]string{"rules", "explain the game"},
		[]string{"start", "fill a waiting table with computers (its host only)"},
		[]string{"leave", "give up your seat at a waiting table"},
		[]string{"quit", "stop here; the match waits for you"},
	)
}
