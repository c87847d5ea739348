package keyboard

import (
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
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
	text := strings.Map(plain, ansi.Strip(strings.ToValidUTF8(string(d.held), "")))
	d.held = nil
	d.reset()
	if text != "" {
		d.Send(tea.PasteMsg{Content: text})
	}
}

func (d *Decoder) paste(text string) {
	d.held = append(d.held, text[:min(len(text), maxHeld-len(d.held))]...)
}

// plain keeps a paste on one line and free of control characters.
func plain(r rune) rune {
	switch {
	case r == '\n', r == '\r', r == '\t':
		return ' '
	case unicode.IsControl(r), r == utf8.RuneError:
		return -1
	}
	return r
}
