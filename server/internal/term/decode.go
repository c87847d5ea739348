package term

import (
	"bytes"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	maxSequence = 32   // bytes; a longer escape sequence is no key
	maxPaste    = 1024 // bytes; the rest of a longer paste is dropped

	// escapeWait tells the Escape key from the start of a sequence on a slow
	// link. Anything longer is certainly a sequence, and can wait longer.
	escapeWait   = 200 * time.Millisecond
	sequenceWait = 2 * time.Second
)

type state uint8

const (
	between    state = iota
	inRune           // part of a UTF-8 character
	afterEsc         // ESC
	inSequence       // ESC [ or ESC O, up to the final byte
	inString         // a terminal's reply (OSC, DCS and so on), up to its terminator
	inPaste          // between the paste brackets
	skipping         // the bytes that follow an old-style mouse report or console key
)

// decoder cuts a byte stream into whole keys, however it was split in transit,
// and has ultraviolet name them. Everything else is dropped as it arrives.
type decoder struct {
	send   func(tea.Msg)
	events uv.EventDecoder

	state   state
	held    []byte // the incomplete key, or the paste so far
	count   int    // inPaste: bytes of the closing bracket seen; skipping: bytes left
	afterCR bool
}

func (d *decoder) feed(input []byte) {
	// Alt sends ESC together with its key. One that came alone was Escape.
	if d.state == afterEsc && len(input) > 0 && !opensSequence(input[0]) && !opensString(input[0]) && input[0] != '\\' {
		d.giveUp()
	}
	for _, b := range input {
		d.step(b)
	}
}

// patience is how long to wait for the rest of what is held; 0 if nothing is.
func (d *decoder) patience() time.Duration {
	switch d.state {
	case between:
		return 0
	case afterEsc:
		return escapeWait
	}
	return sequenceWait
}

// giveUp ends what is held: a lone ESC is the Escape key, the rest is noise.
func (d *decoder) giveUp() {
	if d.state == afterEsc {
		d.emit()
	}
	d.reset()
}

func (d *decoder) reset() { d.state, d.held, d.count = between, d.held[:0], 0 }

func (d *decoder) step(b byte) {
	switch d.state {
	case between:
		d.begin(b)
	case inRune:
		d.continueRune(b)
	case afterEsc:
		d.continueEscape(b)
	case inSequence:
		d.continueSequence(b)
	case inString:
		d.continueString(b)
	case inPaste:
		d.continuePaste(b)
	case skipping:
		if d.count--; d.count == 0 {
			d.reset()
		}
	}
}

func (d *decoder) begin(b byte) {
	afterCR := d.afterCR
	d.afterCR = b == ansi.CR
	switch b {
	case ansi.LF:
		if afterCR {
			return
		}
		b = ansi.CR
	case ansi.BS:
		b = ansi.DEL
	}
	d.held = append(d.held, b)
	switch {
	case b == ansi.ESC:
		d.state = afterEsc
	case b < utf8.RuneSelf:
		d.emit()
	case utf8.FullRune(d.held): // not the start of any character
		d.reset()
	default:
		d.state = inRune
	}
}

func (d *decoder) continueRune(b byte) {
	if utf8.RuneStart(b) {
		d.reset()
		d.begin(b)
		return
	}
	d.held = append(d.held, b)
	switch {
	case utf8.Valid(d.held):
		d.emit()
	case utf8.FullRune(d.held):
		d.reset()
	}
}

func opensSequence(b byte) bool { return b == '[' || b == 'O' }
func opensString(b byte) bool   { return strings.IndexByte("]P_^X", b) >= 0 }

func (d *decoder) continueEscape(b byte) {
	switch {
	case opensSequence(b):
		d.state, d.held = inSequence, append(d.held, b)
	case opensString(b):
		d.state, d.held = inString, d.held[:0]
	case b == '\\': // the end of a reply
		d.reset()
	case b < ' ' || b >= utf8.RuneSelf:
		d.emit()
		d.begin(b)
	default:
		d.held = append(d.held, b)
		d.emit()
	}
}

func (d *decoder) continueSequence(b byte) {
	if b < ' ' || b > '~' {
		d.reset()
		d.begin(b)
		return
	}
	if len(d.held) <= maxSequence {
		d.held = append(d.held, b)
	}
	if b < '@' {
		return
	}
	switch sequence := d.held; {
	case string(sequence) == ansi.BracketedPasteStart:
		d.state, d.held = inPaste, d.held[:0]
	case string(sequence) == "\x1b[M":
		d.state, d.count = skipping, 3
	case string(sequence) == "\x1b[[":
		d.state, d.count = skipping, 1
	case len(sequence) > maxSequence, bytes.ContainsAny(sequence, "<=>?"), b == 'M' && sequence[1] == '[':
		// Reports, not keys. Some malformed ones make ultraviolet panic.
		d.reset()
	default:
		d.emit()
	}
}

func (d *decoder) continueString(b byte) {
	switch {
	case b == ansi.BEL:
		d.reset()
	case b < ' ': // ESC begins the terminator; ctrl+c must always get through
		d.reset()
		d.begin(b)
	}
}

func (d *decoder) continuePaste(b byte) {
	const end = ansi.BracketedPasteEnd
	if b != end[d.count] {
		d.paste(end[:d.count])
		d.count = 0
	}
	if b != end[d.count] {
		if len(d.held) < maxPaste {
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
		d.send(tea.PasteMsg{Content: text})
	}
}

func (d *decoder) paste(text string) {
	d.held = append(d.held, text[:min(len(text), maxPaste-len(d.held))]...)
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

// emit sends the key that is held, if it is one.
func (d *decoder) emit() {
	_, event := d.events.Decode(d.held)
	d.reset()
	key, ok := event.(uv.KeyPressEvent)
	// Suspending would stop the server, not the player's client.
	suspend := key.Code == 'z' && key.Mod.Contains(uv.ModCtrl)
	if ok && !suspend && !strings.ContainsFunc(key.Text, unicode.IsControl) {
		d.send(tea.KeyPressMsg(key))
	}
}
