package command

import (
	"testing"

	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/internal/face/protocol"
)

func TestAPersonsKeyboardIsGuessedButNeverToTheirLoss(t *testing.T) {
	for line, want := range map[string]protocol.Request{
		"к": {Word: "roll"}, " Ｒ\u3000": {Word: "roll"}, "кщдд": {Word: "roll"}, "ы": {Word: "stand"}, "й": {Word: "quit"}, "？": {Word: "help"},
		"ｒｅｓｉｇｎ": {Word: "resign"}, "ｃｕｔ\u3000ｒк": {Word: "cut", Phrase: "ｒк"},
		"куышпт": {Word: "куышпт"}, "дуфму": {Word: "дуфму"}, "н": {Word: "н"}, "к 3": {Word: "к 3"},
	} {
		if got := readTyped(line, altars.Game{}.Info().Controls, nil); got != want {
			t.Errorf("%q: got %+v, want %+v", line, got, want)
		}
	}
	person, program := &call{}, &call{request: request{options: options{json: true}}}
	for line, want := range map[string][2]bool{
		" Yes ": {true, true}, "ｙ": {true, true}, "q": {false, true}, "т": {false, true}, "н": {}, "нуы": {}, "нет": {}, "да": {}, "": {},
	} {
		if yes, understood := person.readAnswer(line); [2]bool{yes, understood} != want {
			t.Errorf("the answer %q: yes %v, understood %v", line, yes, understood)
		}
	}
	if _, understood := program.readAnswer("ｙ"); understood {
		t.Error("a program's wide y was understood")
	}
}
