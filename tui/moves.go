package tui

import (
	"cmp"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/tui/internal/presenter"
)

// moveKeys is the keys of a game's controls.
type moveKeys struct {
	controls []engine.Control
	// letters has the key of each control, and withEnter the same with enter added, for a presenter.Enterer.
	letters, withEnter []key
}

func newMoveKeys(controls []engine.Control) moveKeys {
	k := moveKeys{controls: controls}
	for _, control := range controls {
		letters := key(strings.Join(strings.Split(control.Keys, ""), " "))
		k.letters = append(k.letters, letters)
		k.withEnter = append(k.withEnter, key(letters.label())+"/enter enter "+letters)
	}
	return k
}

// control finds the control that a bound key stands for.
func (k moveKeys) control(pressed key) (engine.Control, bool) {
	at := max(slices.Index(k.letters, pressed), slices.Index(k.withEnter, pressed))
	return k.controls[max(at, 0)], at >= 0
}

// bind binds each control that has a legal move, and the presenter's own keys.
func (k moveKeys) bind(b *bindings, p presenter.Presenter, legal []engine.Action, narrow bool) {
	if len(legal) == 0 {
		return
	}
	for i, control := range k.controls {
		if slices.ContainsFunc(legal, func(a engine.Action) bool { verb, _ := a.Split(); return verb == control.Verb }) {
			action, _ := p.Action(control)
			enterer, can := p.(presenter.Enterer)
			keys := pick(can && enterer.Enter() == control.Verb, k.withEnter, k.letters)
			_, keeps := p.(presenter.Keeper)
			// Faces would read as points, or as the dice to throw. In a narrow window the rows are needed.
			if can && narrow || keeps && control.Argument == engine.FacesArgument {
				action = control.Verb
			}
			b.main(keys[i], string(cmp.Or(action, control.Verb)))
		}
	}
	for _, extra := range p.Keys() {
		b.add(key(extra.Names), extra.Help)
	}
}
