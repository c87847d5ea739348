package command

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/keyboard"
)

// What a player may say during a match, besides its actions.
const (
	wordQuit  = "quit"
	wordHelp  = "help"
	wordRules = "rules"
	wordCoach = "coach"
	wordSeal  = "seal"
	wordStart = "start"
	wordLeave = "leave"
)

// move is a line typed during a match.
type move struct {
	// word is in lower case and spelled out. It may be any text at all.
	word   string
	phrase string
	// decision is the one that the line names, as in "roll @17", if it names one.
	decision *int
}

// parseMove reads a line. legal settles whether s stands or holds.
func parseMove(line string, legal []engine.Action) move {
	line = strings.TrimSpace(line)
	if at := strings.IndexFunc(line, unicode.IsSpace); at >= 0 && strings.EqualFold(line[:at], string(engine.Cut)) {
		return move{word: string(engine.Cut), phrase: strings.TrimSpace(line[at:])}
	}
	word := strings.ToLower(line)
	if action, number, found := strings.Cut(word, " @"); found {
		if decision, err := strconv.Atoi(number); err == nil {
			return move{word: action, decision: &decision}
		}
	}
	switch {
	case word == "r":
		word = string(engine.Roll)
	case word == "s" && slices.Contains(legal, engine.Stand):
		word = string(engine.Stand)
	case word == "s" || word == "h":
		word = string(engine.Hold)
	case word == "q":
		word = wordQuit
	case word == "?":
		word = wordHelp
	}
	return move{word: word}
}

// readMove is parseMove for this call's client. A person may be typing on
// another keyboard, or through an input method; a program gets no such help.
func (c *call) readMove(line string, legal []engine.Action) move {
	m := parseMove(line, legal)
	if c.json || !keyboard.Foreign(m.word) {
		return m
	}
	line = strings.TrimSpace(line)
	if at := strings.IndexFunc(line, unicode.IsSpace); at >= 0 && keyboard.Guess(line[:at]) == string(engine.Cut) {
		return parseMove(string(engine.Cut)+line[at:], legal) // the phrase stays as typed
	}
	switch guess := parseMove(keyboard.Guess(line), legal); guess.word {
	case string(engine.Roll), string(engine.Hold), string(engine.Stand), wordQuit, wordHelp, wordRules, wordStart:
		return guess
	}
	// What cannot be undone, such as resigning, is never guessed.
	return parseMove(keyboard.Fold(line), legal)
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

// wrongKeyboard refuses a person's word that is not in Latin letters, and is otherwise nil.
func (c *call) wrongKeyboard(word string) error {
	if c.json || !keyboard.Foreign(word) {
		return nil
	}
	return refuse(hall.IllegalMove, keyboard.Hint)
}

// movePrompt asks for one of the legal moves, as in "Roll or hold? [r/s]".
func movePrompt(legal []engine.Action) string {
	question, keys := list(legal, "or"), "r/s"
	if len(legal) == 1 {
		keys = "r"
	}
	return strings.ToUpper(question[:1]) + question[1:] + "? [" + keys + "]"
}
