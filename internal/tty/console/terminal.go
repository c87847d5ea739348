package console

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"arcade.example/arcade/internal/tty/keyboard"
	"arcade.example/arcade/internal/tty/lineedit"
)

// terminal builds lines from keys.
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
			t.show()
			if t.console.config.Echo {
				t.console.echo.end()
			}
			return true, nil
		case name == "ctrl+c", name == "ctrl+d" && t.editor.Empty():
			t.show()
			return false, ErrInterrupted
		case name == "ctrl+l":
			t.repaintDue = true
		default:
			if name == "tab" {
				key = tea.KeyPressMsg{Code: tea.KeySpace, Text: " "} // it parts the words of a paste
			}
			change := t.editor.Press(key)
			t.tooLong = change.Full || t.tooLong && !change.Erased
		}
	}
	t.pending = nil
	t.show()
	return false, nil
}

// show echoes all the keys of a packet at once, so that it costs at most one line.
func (t *terminal) show() {
	t.console.showTyping()
	if t.repaintDue {
		t.repaintDue = false
		t.console.Prompt(t.console.question)
		t.console.showTyping()
	}
}

func (t *terminal) take() Line {
	text, tooLong := t.editor.Take(), t.tooLong
	t.tooLong = false
	if tooLong {
		return Line{TooLong: true}
	}
	return Line{Text: text}
}
