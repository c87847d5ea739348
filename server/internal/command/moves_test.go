package command

import (
	"testing"

	"arcade.example/arcade/engine"
)

func TestAPersonsKeyboardIsGuessedButNeverToTheirLoss(t *testing.T) {
	person, program := &call{}, &call{request: request{options: options{json: true}}}
	for line, want := range map[string]move{
		"к": {word: "roll"}, " Ｒ\u3000": {word: "roll"}, "кщдд": {word: "roll"}, "ы": {word: "stand"}, "й": {word: "quit"}, "？": {word: "help"},
		"ｒｅｓｉｇｎ": {word: "resign"}, "ｃｕｔ\u3000ｒк": {word: "cut", phrase: "ｒк"},
		"куышпт": {word: "куышпт"}, "дуфму": {word: "дуфму"}, "н": {word: "н"},
	} {
		got := person.readMove(line, []engine.Action{engine.Roll, engine.Stand})
		if hinted := person.wrongKeyboard(got.word) != nil; got != want || hinted != (got.word == line) {
			t.Errorf("%q: got %+v, hinted %v; want %+v", line, got, hinted, want)
		}
		if got := program.readMove(line, nil); got != parseMove(line, nil) || program.wrongKeyboard(got.word) != nil {
			t.Errorf("%q from a program: got %+v", line, got)
		}
	}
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
