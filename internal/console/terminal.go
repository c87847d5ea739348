package console

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"arcade.example/arcade/internal/keyboard"
	"arcade.example/arcade/internal/lineedit"
)

// terminal builds lines from keys, and echoes them with no escape code.
type terminal struct {
	console *Console
	decoder keyboard.Decoder
	editor  lineedit.Editor

	pending []tea.KeyPressMsg
	tooLong bool
	// timeout fires when the decoder's patience runs out. It is nil until awaited.
	timeout <-chan time.Time
	// repaintDue is set by ctrl+l. Many of those in a packet repaint once.
	repaintDue bool
}

func newTerminal(c *Console) *terminal {
	t := &terminal{console: c, editor: lineedit.Editor{MaxBytes: c.config.MaxLine}}
	t.decoder = keyboard.Decoder{PasteAsKeys: true, Send: func(msg tea.Msg) {
		if key, ok := msg.(tea.KeyPressMsg); ok {
			t.pending = append(t.pending, key)
		}
	}}
	return t
}

func (t *terminal) feed(chunk []byte) {
	t.timeout = nil
	t.decoder.Feed(chunk)
}

// awaitTimeout returns nil unless a key is incomplete.
func (t *terminal) awaitTimeout() <-chan time.Time {
	if wait := t.decoder.Patience(); wait > 0 && t.timeout == nil {
		t.timeout = time.After(wait)
	}
	return t.timeout
}

func (t *terminal) timeOut() {
	t.timeout = nil
	t.decoder.Timeout()
}

func (t *terminal) busy() bool { return len(t.pending) > 0 }

func (t *terminal) advance() (ended bool, _ error) {
	for t.busy() {
		key := t.pending[0]
		t.pending = t.pending[1:]
		switch name := key.String(); {
		case name == "enter":
			t.repaint()
			t.echo("\n")
			return true, nil
		case name == "ctrl+c", name == "ctrl+d" && t.editor.Empty():
			return false, ErrInterrupted
		case name == "ctrl+l":
			t.repaintDue = true
		default:
			change := t.editor.Press(key)
			t.tooLong = change.Full || t.tooLong && change.Erased == ""
			t.echo(change.Added + strings.Repeat("\b \b", ansi.StringWidth(change.Erased)))
		}
	}
	t.pending = nil
	t.repaint()
	return false, nil
}

func (t *terminal) echo(text string) {
	if c := t.console; c.config.Echo && text != "" {
		c.out.WriteString(text)
		c.midLine = text != "\n"
	}
}

func (t *terminal) repaint() {
	if c := t.console; t.repaintDue {
		t.repaintDue = false
		c.EndLine()
		c.Prompt(c.question)
		c.restorePrompt()
	}
}

func (t *terminal) take() Line {
	text, tooLong := t.editor.Take(), t.tooLong
	if t.tooLong = false; tooLong {
		return Line{TooLong: true}
	}
	return Line{Text: text}
}
