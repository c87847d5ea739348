package keyboard

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"arcade.example/arcade/internal/text/plaintext"
)

func (d *Decoder) continuePaste(b byte) {
	const end = ansi.BracketedPasteEnd
	if b != end[d.count] {
		d.paste(end[:d.count])
		d.count = 0
	}
	if b != end[d.count] {
		if len(d.held) < maxHeld {
			d.held = append(d.held, b)
		}
		return
	}
	if d.count++; d.count < len(end) {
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

func (d *Decoder) paste(text string) {
	d.held = append(d.held, text[:min(len(text), maxHeld-len(d.held))]...)
}
