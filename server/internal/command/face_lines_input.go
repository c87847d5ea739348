package command

import (
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/face/controls"
	"arcade.example/arcade/internal/face/page"
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/table"
)

// This is the half of lineFace that reads what is typed.

func (l *lineFace) Live() bool { return l.PTY }

func (l *lineFace) Read(line string, declared []engine.Control, legal []engine.Action) protocol.Request {
	request := readTyped(line, declared, legal)
	if slices.Equal(l.boxes, yacht.Game{}.Info().Boxes) {
		request.Word = spellBox(declared, legal, request.Word)
	}
	if meant := l.completions(declared, legal, request.Word); len(meant) == 1 {
		request.Word = string(meant[0])
	}
	return request
}

// completions counts filled boxes too, so that a short name never slips to another box.
func (l *lineFace) completions(declared []engine.Control, legal []engine.Action, word string) []engine.Action {
	verb, _ := engine.Action(word).Split()
	known := slices.Clone(legal)
	for _, box := range l.boxes {
		if move := verb + " " + engine.Action(box); !slices.Contains(legal, move) {
			known = append(known, move)
		}
	}
	return controls.Completions(declared, known, engine.Action(word))
}

func (l *lineFace) Explain(view table.View, word string) (answered bool) {
	if meant := l.completions(view.Game.Info().Controls, view.Legal, word); len(meant) > 1 && len(view.Legal) > 0 {
		l.Say("That could be " + words.List(meant, "or") + ". Type more of it.")
		return true
	}
	if l.boxes != nil && (word == ownCard || word == everyCard) {
		l.sayCards(view, word == everyCard)
		return true
	}
	if hint := nearMiss(view, word); hint != "" {
		l.Say(hint)
		return true
	}
	switch word {
	case protocol.Help:
		l.Say(page.Align(matchHelp(view.Game.Info())))
	case protocol.Seal:
		l.hashes = true
		l.Say("Commitment: " + view.Commitment)
	case protocol.Rules:
		l.Say(rulesText(view.Game.Info()))
	default:
		return l.hintAtKeyboard(word)
	}
	return true
}

func (l *lineFace) Aside(line string, declared []engine.Control) func() error {
	return l.aside(line, l.handle, declared)
}
