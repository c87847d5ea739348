// Package controls reads and words a game's moves, from the controls that it declares.
package controls

import (
	"slices"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
)

// Read turns what someone typed into the action that it means, legal or not. It
// takes a verb or its key, then any argument: "r 511" and "r511" are "roll 115".
// An argument alone is enough where the legal moves have one verb.
func Read(controls []engine.Control, legal []engine.Action, typed string) engine.Action {
	text := strings.ToLower(strings.Join(strings.Fields(typed), " "))
	end := strings.IndexAny(text+" ", " 0123456789")
	word, rest := text[:end], strings.TrimSpace(text[end:])
	for _, control := range controls {
		if word == string(control.Verb) || len(word) == 1 && strings.Contains(control.Keys, word) {
			return Action(control, rest)
		}
	}
	if open := Open(controls, legal); len(open) == 1 && text != "" {
		if action := Action(open[0].Control, text); slices.Contains(legal, action) {
			return action
		}
	}
	return engine.Action(text)
}

// Action joins a verb and its argument as a game spells them.
func Action(control engine.Control, argument string) engine.Action {
	switch control.Argument {
	case engine.FacesArgument:
		faces := []rune(strings.NewReplacer(" ", "", ",", "").Replace(argument))
		slices.Sort(faces)
		argument = string(faces)
	case engine.NumberArgument:
		if number, err := strconv.Atoi(argument); err == nil {
			argument = strconv.Itoa(number)
		}
	case engine.WordArgument:
		argument = strings.ReplaceAll(argument, " ", "-")
	}
	if argument == "" {
		return control.Verb
	}
	return control.Verb + " " + engine.Action(argument)
}

// Choice is a control, and the legal moves that it gives.
type Choice struct {
	engine.Control
	Moves []engine.Action
}

// Open groups the legal moves by their controls, in the order of those.
func Open(controls []engine.Control, legal []engine.Action) (open []Choice) {
	for _, control := range controls {
		choice := Choice{Control: control}
		for _, action := range legal {
			if verb, _ := action.Split(); verb == control.Verb {
				choice.Moves = append(choice.Moves, action)
			}
		}
		if choice.Moves != nil {
			open = append(open, choice)
		}
	}
	return open
}

// Key is the key that is shown for a control.
func Key(control engine.Control) string { return control.Keys[:1] }

// Usage is a control's verb, with a word for its argument: "roll NUMBER".
func Usage(control engine.Control) string { return string(control.Verb) + placeholder(control) }

// KeyUsage is Usage with the key for the verb: "r NUMBER".
func KeyUsage(control engine.Control) string { return Key(control) + placeholder(control) }

func placeholder(control engine.Control) string {
	if control.Noun != "" {
		return " " + control.Noun
	}
	return map[engine.Argument]string{
		engine.NumberArgument: " NUMBER", engine.FacesArgument: " FACES", engine.WordArgument: " WORD",
	}[control.Argument]
}

// mostListed is how many arguments of one verb are spelled out.
const mostListed = 6

// String words the moves of a choice: "hold", "roll 1-10" or "score ones|twos".
func (c Choice) String() string {
	if len(c.Moves) == 1 {
		return string(c.Moves[0])
	}
	var arguments []string
	for _, action := range c.Moves {
		if _, argument := action.Split(); argument != "" {
			arguments = append(arguments, argument)
		}
	}
	text, isRange := numberRange(arguments)
	switch {
	case c.Argument == engine.NumberArgument && isRange:
	case len(arguments) <= mostListed:
		text = strings.Join(arguments, "|")
	default:
		text = strings.TrimSpace(placeholder(c.Control))
	}
	if len(arguments) < len(c.Moves) {
		text = "[" + text + "]"
	}
	return string(c.Verb) + " " + text
}

// numberRange words three or more numbers with no gap between them, as in "1-10".
func numberRange(arguments []string) (string, bool) {
	numbers := make([]int, len(arguments))
	for i, argument := range arguments {
		numbers[i], _ = strconv.Atoi(argument)
	}
	if len(numbers) < 3 || slices.Max(numbers)-slices.Min(numbers) != len(numbers)-1 {
		return "", false
	}
	return strconv.Itoa(slices.Min(numbers)) + "-" + strconv.Itoa(slices.Max(numbers)), true
}

// Choices words all the legal moves, as in "roll, hold or pass".
func Choices(controls []engine.Control, legal []engine.Action) string {
	var parts []string
	for _, choice := range Open(controls, legal) {
		parts = append(parts, choice.String())
	}
	if last := len(parts) - 1; last > 1 {
		parts = []string{strings.Join(parts[:last], ", "), parts[last]}
	}
	return strings.Join(parts, " or ")
}

// Completions lists the moves among some that a move with a shortened word may stand for.
// A verb that needs faces, and has none, stands for the moves that name the most dice.
func Completions(controls []engine.Control, moves []engine.Action, typed engine.Action) (meant []engine.Action) {
	verb, argument := typed.Split()
	at := slices.IndexFunc(controls, func(c engine.Control) bool { return c.Verb == verb })
	switch {
	case at < 0 || slices.Contains(moves, typed):
	case controls[at].Argument == engine.FacesArgument && argument == "":
		return mostDice(moves, verb)
	case controls[at].Argument == engine.WordArgument && argument != "":
		for _, move := range moves {
			if strings.HasPrefix(string(move), string(typed)) {
				meant = append(meant, move)
			}
		}
	}
	return meant
}

// mostDice lists a verb's moves that name the most dice.
func mostDice(moves []engine.Action, verb engine.Action) (fullest []engine.Action) {
	for _, move := range moves {
		its, faces := move.Split()
		_, err := strconv.Atoi(faces)
		switch {
		case its != verb || err != nil:
		case fullest == nil || len(move) > len(fullest[0]):
			fullest = []engine.Action{move}
		case len(move) == len(fullest[0]):
			fullest = append(fullest, move)
		}
	}
	return fullest
}
