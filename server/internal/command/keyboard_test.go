package command_test

import (
	"testing"

	"arcade.example/arcade/internal/tty/keyboard"
)

func TestLineModePlaysOnOtherKeyboards(t *testing.T) {
	ann := start(t).Player("ann")
	succeeds(t, ann.RunInput("", "２\nк\nкуышпт\nｓ\nн\nт\nрудз\nй\n"),
		"You rolled", keyboard.Hint, "You stood", "Play again?", keyboard.Hint, "Play again?", keyboard.Hint, "Goodbye.")
	fails(t, ann.RunInput("delete-me", "н\nнуы\n"), 1, "Nothing was changed")
	fails(t, ann.RunInput("delete-me --json", "ｙ\n"), 1, "Nothing was changed")
	succeeds(t, ann.RunInput("pig --json", "к\nｒ\n"), "illegal_move", "illegal_move")
}

func TestANameInAnotherEncodingIsRefused(t *testing.T) {
	screen := start(t).Player("ann").Terminal("--plain")
	screen.Type("name Jos\xe9\r")
	screen.WaitFor("A name")
}
