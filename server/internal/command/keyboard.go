package command

import (
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/tty/keyboard"
)

// readTyped is protocol.Parse for a person, who may be typing on another
// keyboard or through an input method.
func readTyped(line string, declared []engine.Control, legal []engine.Action) protocol.Request {
	parse := func(line string) protocol.Request { return protocol.Parse(line, declared, legal) }
	if request := parse(line); !keyboard.Foreign(request.Word) {
		return request
	}
	line = strings.TrimSpace(line)
	if word, phrase := protocol.FirstWord(line); phrase != "" && keyboard.Guess(word) == protocol.Cut {
		return parse(protocol.Cut + " " + phrase) // the phrase stays as typed
	}
	if guess := parse(keyboard.Guess(line)); mayGuess(guess.Word, declared) {
		return guess
	}
	return parse(keyboard.Fold(line))
}

// mayGuess allows a game's moves, and nothing that gives up a match, a seat or a place on the boards.
func mayGuess(word string, declared []engine.Control) bool {
	switch word {
	case protocol.Quit, protocol.Help, protocol.Rules, protocol.Start:
		return true
	}
	verb, argument := engine.Action(word).Split()
	return slices.ContainsFunc(declared, func(control engine.Control) bool {
		return control.Verb == verb && (argument == "" || control.Argument != engine.NoArgument)
	})
}

// readAnswer reads the answer to a question of yes or no. No guess is a yes.
func (c *call) readAnswer(line string) (yes, understood bool) {
	answer := strings.ToLower(line)
	if !c.json {
		answer = keyboard.Guess(line)
	}
	switch strings.TrimSpace(answer) {
	case "y", "yes":
		return true, true
	case "n", "no", "q", "quit":
		return false, true
	}
	return false, false
}

// hintAtKeyboard tells a person whose word is not in Latin letters, and says whether it did.
func (c *call) hintAtKeyboard(word string) bool {
	foreign := !c.json && keyboard.Foreign(word)
	if foreign {
		c.Say(keyboard.Hint)
	}
	return foreign
}
