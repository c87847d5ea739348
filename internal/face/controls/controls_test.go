package controls_test

import (
	"fmt"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/controls"
)

func declared() []engine.Control {
	return []engine.Control{
		{Verb: "roll", Keys: "r", Argument: engine.FacesArgument},
		{Verb: "bid", Keys: "b", Argument: engine.NumberArgument},
		{Verb: "score", Keys: "sh", Argument: engine.WordArgument},
		{Verb: "pass", Keys: "p"},
	}
}

func TestReadTakesWhatPeopleType(t *testing.T) {
	legal := []engine.Action{"bid 1", "bid 2"}
	for typed, want := range map[string]engine.Action{
		" R ": "roll", "r511": "roll 115", "ROLL 5 1,1": "roll 115", "b 02": "bid 2", "2": "bid 2", "3": "3",
		"h full house": "score full-house", "p": "pass", "pass 1": "pass 1", "sh": "sh", "": "", "fly": "fly",
	} {
		if got := controls.Read(declared(), legal, typed); got != want {
			t.Errorf("%q is %q, want %q", typed, got, want)
		}
	}
}

func TestAVerbWithoutItsFacesKeepsTheMostDice(t *testing.T) {
	for _, c := range []struct {
		typed engine.Action
		moves []engine.Action
		want  string
	}{
		{"roll", []engine.Action{"roll 1", "roll 1333", "roll 333", "bid 10000"}, "[roll 1333]"},
		{"roll", []engine.Action{"roll 1", "roll 5"}, "[roll 1 roll 5]"},
		{"roll", []engine.Action{"roll", "roll 15"}, "[]"},
		{"roll", []engine.Action{"score ones", "roll ones"}, "[]"},
		{"roll 3", []engine.Action{"roll 333"}, "[]"},
		{"score", []engine.Action{"score ones"}, "[]"},
	} {
		if got := fmt.Sprint(controls.Completions(declared(), c.moves, c.typed)); got != c.want {
			t.Errorf("%q among %q: got %s, want %s", c.typed, c.moves, got, c.want)
		}
	}
}

func TestChoicesAreWordedBriefly(t *testing.T) {
	for want, legal := range map[string][]engine.Action{
		"roll or pass":              {"pass", "roll"},
		"roll, bid 1 or pass":       {"pass", "roll", "bid 1"},
		"bid 1-3":                   {"bid 3", "bid 2", "bid 1"},
		"bid 1|2|4":                 {"bid 1", "bid 2", "bid 4"},
		"roll [1|15] or score ones": {"roll", "roll 1", "roll 15", "score ones"},
	} {
		if got := controls.Choices(declared(), legal); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
