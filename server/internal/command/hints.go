package command

import (
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/controls"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/yachtcard"
)

// keepWords are what people type, in place of a move, before the dice that they want to keep.
var keepWords = []string{"", "keep", "k", "hold", "h", "bank"}

// throwWords name the dice to throw, which is the opposite of what a move names.
var throwWords = []string{"reroll", "re-roll", "throw"}

// spellBox puts Yacht's name for a box in place of a person's, in a move or by itself.
func spellBox(declared []engine.Control, legal []engine.Action, word string) string {
	const score = "score "
	if typed, scores := strings.CutPrefix(word, score); scores {
		return strings.TrimSpace(score + yachtcard.Spell(typed))
	}
	name := yachtcard.Spell(word)
	if name == yachtcard.ThreeKind {
		return score + name // the game then says that it has no such box
	}
	if _, isBox := yachtcard.Find(name); isBox {
		return string(controls.Read(declared, legal, name))
	}
	return word
}

// nearMiss tells someone whose line is close to a move what to type, or is "".
// It never plays for them: "keep 1" does not say whether to roll or to bank.
func nearMiss(view table.View, line string) string {
	if len(view.Legal) == 0 {
		return ""
	}
	declared := view.Game.Info().Controls
	end := strings.IndexAny(line+" ", " 0123456789")
	word, rest := line[:end], strings.TrimSpace(line[end:])
	if line == "" || slices.ContainsFunc(declared, func(c engine.Control) bool { return string(c.Verb) == word }) {
		return ""
	}
	switch {
	case slices.Contains(view.Game.Info().Boxes, strings.ReplaceAll(line, " ", "-")):
		return boxHint(declared, view.Legal, line)
	case slices.Contains(throwWords, word):
		return keepHint(view, "")
	case slices.Contains(keepWords, word) && strings.Trim(rest, "0123456789, ") == "":
		return keepHint(view, rest)
	}
	return ""
}

// boxHint answers the name of an open box that came without its verb.
func boxHint(declared []engine.Control, legal []engine.Action, name string) string {
	for _, control := range declared {
		if move := controls.Action(control, name); control.Argument == engine.WordArgument && slices.Contains(legal, move) {
			_, box := move.Split()
			return "To " + string(move) + ", type " + controls.Key(control) + " " + box + "."
		}
	}
	return ""
}

// keepHint spells each move that keeps those faces, or says why none does.
func keepHint(view table.View, faces string) string {
	explainer, explains := view.Position.(engine.Explainer)
	if !explains {
		return ""
	}
	var hints []string
	var whyNot string
	for _, control := range view.Game.Info().Controls {
		if control.Argument != engine.FacesArgument {
			continue
		}
		switch move := controls.Action(control, faces); {
		case faces == "" && len(controls.Open([]engine.Control{control}, view.Legal)) > 0:
			hints = append(hints, "Type "+keyLesson(control)+".")
		case slices.Contains(view.Legal, move):
			_, kept := move.Split()
			spaced := strings.Join(strings.Split(kept, ""), " ")
			hints = append(hints, "To "+explainer.Describe(view.You, move)+", type "+controls.Key(control)+" "+spaced+".")
		case whyNot == "":
			whyNot = explainer.WhyNot(view.You, move)
		}
	}
	if hints == nil {
		return whyNot
	}
	return strings.Join(hints, " ")
}
