package keyboard

import (
	"bytes"
	"regexp"

	"github.com/charmbracelet/x/ansi"
)

// How terminals begin their OSC, DCS and APC replies, and each part of such a
// beginning. The same first two bytes are also keys with Alt.
var (
	replyOpening     = regexp.MustCompile(`^\x1b(\]\d+;|P(>\||\d*[!$+][|~a-z])|_G[a-zA-Z]=)$`)
	replyOpeningPart = regexp.MustCompile(`^\x1b(\]\d*|P(>|\d*[!$+]?)|_(G[a-zA-Z]?)?)$`)
)

// maxOpening is the most bytes of a reply's beginning.
const maxOpening = 10

func opensReply(held []byte) bool   { return len(held) <= maxOpening && replyOpening.Match(held) }
func mayOpenReply(held []byte) bool { return len(held) < maxOpening && replyOpeningPart.Match(held) }

// continueMaybeReply holds bytes until they show what they are. They are a reply
// if they begin like one, or reach a terminator with no pause. Otherwise they were typed.
func (d *Decoder) continueMaybeReply(b byte) {
	d.held = append(d.held, b)
	switch {
	case b == ansi.BEL, bytes.HasSuffix(d.held, []byte("\x1b\\")):
		d.reset()
	case d.held[len(d.held)-2] == ansi.ESC, b < ' ' && b != ansi.ESC:
		d.retype()
	case opensReply(d.held), len(d.held) >= maxHeld:
		d.beginReply(b)
	case d.paused && !mayOpenReply(d.held):
		d.retype()
	}
}

// beginReply drops what is held, but for its last byte, which may begin the terminator.
func (d *Decoder) beginReply(last byte) {
	d.reset()
	d.state = inReply
	d.continueReply(last)
}

func (d *Decoder) continueReply(b byte) {
	switch {
	case b == ansi.BEL:
		d.reset()
	case b < ' ': // ESC begins the terminator; ctrl+c must always get through
		d.reset()
		d.begin(b)
	}
}
