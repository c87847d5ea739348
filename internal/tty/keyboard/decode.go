// Package keyboard turns a terminal's bytes into keys, and the letters of other
// keyboards into the Latin ones that the arcade's keys are named by.
package keyboard

import (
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
	maxHeld     = 1024 // bytes; the rest of a longer paste is dropped

	// escapeWait tells Escape, or a key with Alt, from the start of a sequence.
	escapeWait = 200 * time.Millisecond
	// stragglerWait is how long after Escape a slow link may still deliver the
	// rest of a sequence, whose letters must not become moves.
	stragglerWait = 600 * time.Millisecond
	// sequenceWait is the longest pause inside a sequence.
	sequenceWait = 2 * time.Second
)

type state uint8

const (
	between    state = iota
	inRune           // part of a UTF-8 character
	afterEsc         // ESC
	inSequence       // ESC [ or ESC O, up to the final byte
	maybeReply       // ESC ] and its kin: a terminal's reply, or a key with Alt
	inReply          // certainly a reply, up to its terminator
	inPaste          // between the paste brackets
	skipping         // the bytes that follow an old-style mouse report or console key
)

// Decoder cuts a byte stream into whole keys, however it was split in transit,
// and has ultraviolet name them. Reports and replies are dropped. It has no
// clock: its caller waits for Patience, and calls Timeout if nothing came.
type Decoder struct {
	// Send gets each tea.KeyPressMsg and tea.PasteMsg.
	Send func(tea.Msg)
	// PasteAsKeys sends a paste key by key, as if it had been typed.
	PasteAsKeys bool

	events  uv.EventDecoder
	state   state
	held    []byte // the incomplete key, or the paste so far
	count   int    // inPaste: bytes of the closing bracket seen; skipping: bytes left
	afterCR bool

	// loneEsc says that the held ESC ended a packet. The ESC of a key with Alt never does.
	loneEsc bool
	// paused says that escapeWait passed after a lone ESC, which was then sent
	// as Escape, or after two bytes that could be a key with Alt.
	paused bool
}

// Feed decodes one packet.
func (d *Decoder) Feed(packet []byte) {
	for _, b := range packet {
		d.step(b)
	}
	if d.state == maybeReply && len(d.held) > maxOpening && len(packet) >= len(d.held) {
		// Nobody types this much in one packet.
		d.beginReply(packet[len(packet)-1])
	}
	d.endPacket()
}

func (d *Decoder) endPacket() { d.loneEsc = d.loneEsc || d.state == afterEsc }

// Patience is how long to wait for the rest of what is held; 0 if nothing is.
func (d *Decoder) Patience() time.Duration {
	switch {
	case d.state == between:
		return 0
	case d.awaitsPause(), d.state == maybeReply && !mayOpenReply(d.held):
		return escapeWait
	case d.state == afterEsc, d.paused && len(d.held) > 2 && d.state == inSequence:
		return stragglerWait
	}
	return sequenceWait
}

func (d *Decoder) awaitsPause() bool {
	couldBeAlt := (d.state == inSequence || d.state == maybeReply) && len(d.held) == 2 && !d.loneEsc
	return !d.paused && (d.state == afterEsc || couldBeAlt)
}

// Timeout says that Patience has passed with no input.
func (d *Decoder) Timeout() {
	switch {
	case d.awaitsPause():
		if d.state == afterEsc {
			d.sendEscape()
		}
		d.paused = true
	case d.state == inSequence:
		d.breakSequence()
	case d.state == maybeReply:
		d.retype()
	case d.state == inRune:
		d.sendUnreadable()
	default:
		d.reset()
	}
	d.endPacket()
}

// End says that no more input will come.
func (d *Decoder) End() {
	for d.state != between {
		d.Timeout()
	}
}

func (d *Decoder) reset() {
	d.state = between
	d.held = d.held[:0]
	d.count = 0
	d.loneEsc, d.paused = false, false
}

func (d *Decoder) step(b byte) {
	switch d.state {
	case between:
		d.begin(b)
	case inRune:
		d.continueRune(b)
	case afterEsc:
		d.continueEscape(b)
	case inSequence:
		d.continueSequence(b)
	case maybeReply:
		d.continueMaybeReply(b)
	case inReply:
		d.continueReply(b)
	case inPaste:
		d.continuePaste(b)
	case skipping:
		d.count--
		if d.count == 0 {
			d.reset()
		}
	}
}

func (d *Decoder) begin(b byte) {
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
		d.sendUnreadable()
	default:
		d.state = inRune
	}
}

func (d *Decoder) continueRune(b byte) {
	if utf8.RuneStart(b) {
		d.sendUnreadable()
		d.begin(b)
		return
	}
	d.held = append(d.held, b)
	switch {
	case utf8.Valid(d.held):
		d.emit()
	case utf8.FullRune(d.held):
		d.sendUnreadable()
	}
}

// sendUnreadable passes on a key of another encoding, so that it is refused and not silently lost.
func (d *Decoder) sendUnreadable() {
	d.reset()
	d.Send(tea.KeyPressMsg{Code: utf8.RuneError, Text: string(utf8.RuneError)})
}

func (d *Decoder) continueEscape(b byte) {
	d.held = append(d.held, b)
	switch {
	case b == '[' || b == 'O':
		d.state = inSequence
	case strings.IndexByte("]P_^X", b) >= 0:
		d.state = maybeReply
	case b == '\\': // the end of a reply
		d.reset()
	case d.loneEsc || b < ' ' || b >= utf8.RuneSelf:
		d.loneEsc = true
		d.retype()
	default:
		d.emit()
	}
}

// retype takes what is held for keys after all: Escape or a key with Alt, and
// then whatever was typed next. The key with Alt is dropped: sent this late,
// it would make the next key look like part of a burst.
func (d *Decoder) retype() {
	typed := string(d.held[1:])
	switch {
	case !d.loneEsc:
		typed = typed[1:]
	case !d.paused:
		d.sendEscape()
	}
	d.reset()
	for i := range len(typed) {
		d.step(typed[i])
	}
}

func (d *Decoder) sendEscape() { d.Send(tea.KeyPressMsg{Code: tea.KeyEscape}) }

// heldKey names what is held, if it is a key.
func (d *Decoder) heldKey() (uv.KeyPressEvent, bool) {
	_, event := d.events.Decode(d.held)
	key, ok := event.(uv.KeyPressEvent)
	return key, ok
}

// emit sends the key that is held, if it is one.
func (d *Decoder) emit() {
	key, ok := d.heldKey()
	d.reset()
	// Suspending would stop the server, not the player's client.
	suspend := key.Code == 'z' && key.Mod.Contains(uv.ModCtrl)
	if ok && !suspend && !strings.ContainsFunc(key.Text, unicode.IsControl) {
		d.Send(fromKeypad(tea.KeyPressMsg(key)))
	}
}

// fromKeypad turns a key of the keypad, in application mode, into its ordinary twin.
func fromKeypad(key tea.KeyPressMsg) tea.KeyPressMsg {
	const labels = "*+,-./0123456789"
	switch at := int(key.Code - tea.KeyKpMultiply); {
	case key.Code == tea.KeyKpEnter:
		return tea.KeyPressMsg{Code: tea.KeyEnter}
	case key.Code == tea.KeyKpEqual:
		return tea.KeyPressMsg{Code: '=', Text: "="}
	case at >= 0 && at < len(labels):
		return tea.KeyPressMsg{Code: rune(labels[at]), Text: labels[at : at+1]}
	}
	return key
}
