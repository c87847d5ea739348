package keyboard

import (
	"bytes"
	"strings"

	tea "charm.land/bubbletea/v2"

	"arcade.example/arcade/internal/text/plaintext"

	"github.com/charmbracelet/x/ansi"
)

const digits = "0123456789"

func (d *Decoder) continueSequence(b byte) {
	if b < ' ' || b > '~' {
		d.breakSequence()
		d.step(b)
		return
	}
	// rxvt ends a shifted key with $, which in a report has a final byte after it.
	shifted := b == '$' && len(d.held) > 2 && len(bytes.TrimLeft(d.held[2:], digits)) == 0
	if len(d.held) <= maxSequence {
		d.held = append(d.held, b)
	}
	if b < '@' && !shifted {
		return
	}
	switch sequence := d.held; {
	case len(sequence) > maxSequence:
		d.reset()
	case d.wasTyped(b):
		d.retype()
	case string(sequence) == ansi.BracketedPasteStart && !d.PasteAsKeys:
		d.reset()
		d.state = inPaste
	case string(sequence) == "\x1b[M":
		d.state, d.count = skipping, 3
	case string(sequence) == "\x1b[[":
		d.state, d.count = skipping, 1
	case bytes.ContainsAny(sequence, "<=>?"), b == 'M' && sequence[1] == '[':
		// Reports, not keys. Some malformed ones make ultraviolet panic.
		d.reset()
	default:
		d.emit()
	}
}

// wasTyped says that a finished sequence is likelier to be Alt+[ or Alt+Shift+O
// and the keys that came next.
func (d *Decoder) wasTyped(final byte) bool {
	switch body := d.held[2:]; {
	case bytes.ContainsRune(body, ';'):
		return false
	case d.paused && !d.loneEsc:
		// Only the cursor's keys are believed to be this slow.
		return strings.IndexByte("ABCDFH~$", final) < 0
	case bytes.ContainsAny(body, digits), final < 'a':
		return false
	case len(body) > 1:
		return true
	}
	_, isKey := d.heldKey()
	return !isKey
}

// breakSequence ends a sequence that has no final byte.
func (d *Decoder) breakSequence() {
	if len(d.held) > maxSequence || bytes.ContainsRune(d.held, ';') {
		d.reset()
	} else {
		d.retype()
	}
}

func (d *Decoder) continuePaste(b byte) {
	const end = ansi.BracketedPasteEnd
	if b != end[d.count] {
		// What looked like the start of the closing bracket was text.
		d.held = append(d.held, end[:min(d.count, maxHeld-len(d.held))]...)
		d.count = 0
	}
	if b != end[d.count] {
		if len(d.held) < maxHeld {
			d.held = append(d.held, b)
		}
		return
	}
	d.count++
	if d.count < len(end) {
		return
	}
	// A letter of another encoding leaves a mark, as it does when it is typed.
	text := strings.Map(plaintext.Rune, ansi.Strip(strings.ToValidUTF8(string(d.held), "\ufffd")))
	d.held = nil
	d.reset()
	if text != "" {
		d.Send(tea.PasteMsg{Content: text})
	}
}
