package command_test

import (
	"testing"

	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestYachtKnowsWhatPeopleCallItsBoxes(t *testing.T) {
	arcade := startWithAll(t)
	for typed, want := range map[string]string{
		"s chance": " in choice, total", "S Yahtzee": " in yacht, total", "s five of a kind": " in yacht, total",
		"s four of a kind": " in four-kind, total", "score 4 of a kind": " in four-kind, total", "s4k": " in four-kind, total",
		"s aces": " in ones, total", "s 3s": " in threes, total", "s 6's": " in sixes, total", "s 2": " in twos, total",
		"s large straight": " in large-straight, total", "s lg straight": " in large-straight, total", "s sm. str": " in small-straight, total",
		"s fullhouse":       " in full-house, total",
		"r\nr\nchance":      " in choice, total",
		"r\nr\n3":           "You have no throws left, so score a box.",
		"chance":            "To score choice, type s choice.",
		"s 4":               "That could be score fours or score four-kind.",
		"s three of a kind": "Yacht has no box for three of a kind", "3 of a kind": "Yacht has no box for three of a kind",
		"s chance\ns chance": "You have already filled choice.",
		"rules":              "Unlike the 13-box game",
	} {
		succeeds(t, arcade.Player(typed).RunInput("yacht --alone", typed+"\n"), want)
	}
}

func TestOddsKnowWhatPeopleCallABox(t *testing.T) {
	ann := startWithAll(t).Player("ann")
	succeeds(t, ann.Run("odds yacht --open Chance,aces"), succeeds(t, ann.Run("odds yacht --open choice,ones")))
}

func TestAProgramNamesBoxesAsTheyAreListed(t *testing.T) {
	output := succeeds(t, startWithAll(t).Player("ann").RunInput("yacht --alone --json", "roll\nscore chance\n"), "illegal_move")
	lacks(t, output, `"action":"score`)
}

func TestTheCursorMovesInLineMode(t *testing.T) {
	terminal := startWithAll(t).Player("ann").TerminalIn(arcadetest.Window{Term: "xterm", Width: 40, Height: 24}, "yacht --alone --plain")
	terminal.WaitFor("Roll or score?")
	terminal.Type("xfour of a knd")
	terminal.WaitFor("knd")
	terminal.Type("\x1b[D\x1b[Di\x1b[H\x1b[3~s ")
	terminal.WaitFor("[r FACES/s BOX] s four")
	terminal.Type("\r")
	terminal.WaitFor("four-kind, total")
}
