package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"arcade.example/arcade/internal/keyboard"
	"arcade.example/arcade/internal/lineedit"
	"arcade.example/arcade/tui/internal/canvas"
)

// dialog is a question at the foot of a screen, which takes all keys while it is open.
type dialog interface {
	bind(b *bindings)
	press(name string, msg tea.KeyPressMsg)
	insert(text string)
	rows(width int) int
	draw(c *canvas.Canvas)
}

// confirmation asks before something that is hard to undo. Only y agrees.
type confirmation struct {
	m             *Model
	question, yes string
	do            func()
}

func (m *Model) confirm(question, yes string, do func()) {
	m.dialog = &confirmation{m, question, yes, do}
}

func (d *confirmation) bind(b *bindings) {
	b.main(keyYes, d.yes)
	b.add(keyNo, "no")
}

func (d *confirmation) press(name string, msg tea.KeyPressMsg) {
	if keyboard.Foreign(msg.Text) && !keyYes.matches(name) && !keyNo.matches(name) {
		// It may have been meant as a yes, so the question stands.
		d.m.messages.warn(keyboard.Hint)
		return
	}
	d.m.dialog = nil
	if keyYes.matches(name) {
		d.do()
	}
}

func (*confirmation) insert(string) {}

func (d *confirmation) rows(width int) int { return 1 + canvas.Height(d.question, width) }

func (d *confirmation) draw(c *canvas.Canvas) {
	c.Fill(canvas.Pink, "─", c.Width).End().Wrap(canvas.Bold, d.question)
}

// Keys of a prompt, where letters and spaces are text.
const (
	keySubmit key = "enter"
	keyCancel key = "esc"
)

// maxTyped is the most characters that a prompt takes: a cut's longest phrase.
const maxTyped = 64

// prompt asks for a line of text, and stays open while the answer is refused.
type prompt struct {
	m              *Model
	question, verb string
	editor         lineedit.Editor
	submit         func(text string) error
}

func (m *Model) prompt(question, verb string, submit func(text string) error) {
	m.dialog = &prompt{m: m, question: question, verb: verb, submit: submit, editor: lineedit.Editor{MaxRunes: maxTyped}}
}

func (d *prompt) bind(b *bindings) {
	b.main(keySubmit, d.verb)
	b.add(keyCancel, "cancel")
}

func (d *prompt) press(name string, msg tea.KeyPressMsg) {
	switch {
	case keyCancel.matches(name):
		d.m.dialog = nil
	case keySubmit.matches(name):
		// Close first, because an answer may lead to another dialog.
		d.m.dialog = nil
		if !d.m.ok(d.submit(strings.TrimSpace(d.editor.String()))) {
			d.m.dialog = d
		}
	default:
		d.warnIfFull(d.editor.Press(msg))
	}
}

func (d *prompt) insert(text string) { d.warnIfFull(d.editor.Insert(text)) }

func (d *prompt) warnIfFull(change lineedit.Change) {
	if change.Full {
		d.m.messages.warn("That is as long as it can be.")
	}
}

func (d *prompt) rows(width int) int { return 2 + canvas.Height(d.question, width) }

func (d *prompt) draw(c *canvas.Canvas) {
	tail := []rune(d.editor.String())
	for canvas.Width(string(tail)) > c.Width-3 {
		tail = tail[1:]
	}
	c.Fill(canvas.Pink, "─", c.Width).End().Wrap(canvas.Bold, d.question)
	c.Text(canvas.Pink|canvas.Bold, "▸ ").Text(canvas.Plain, string(tail)).Text(canvas.Pink, "▌").End()
}
