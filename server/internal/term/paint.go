package term

import (
	"bytes"
	"io"
	"strconv"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

const (
	// Wrapping is off so that a line which the terminal draws wider than
	// we measured cannot push the rest of the frame down.
	enterScreen = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeBracketedPaste
	clearScreen = ansi.CursorHomePosition + ansi.EraseEntireScreen
	// Leaving clears first, for terminals that have no alternate screen.
	leaveScreen = ansi.ResetStyle + clearScreen + ansi.ResetModeBracketedPaste + ansi.SetModeAutoWrap +
		ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

// buffers are shared, so that an idle session holds none.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// painter brings the terminal from one frame to the next.
type painter struct {
	out     io.Writer
	size    Size
	entered bool   // the alternate screen is on
	known   bool   // the terminal shows frame
	frame   []byte // lines joined by \n, each closing its own styles
}

// paint writes the lines that differ from the last frame, in one write.
func (p *painter) paint(frame []byte) error {
	if p.known && bytes.Equal(frame, p.frame) {
		return nil
	}
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	if !p.entered {
		buf.WriteString(enterScreen)
	}
	before, after := p.frame, frame
	if !p.known {
		buf.WriteString(clearScreen)
		before = nil
	}
	for row := 1; row <= p.size.Height && len(before)+len(after) > 0; row++ {
		var old, line []byte
		old, before, _ = bytes.Cut(before, []byte("\n"))
		line, after, _ = bytes.Cut(after, []byte("\n"))
		if bytes.Equal(line, old) {
			continue
		}
		buf.WriteString("\x1b[")
		buf.Write(strconv.AppendInt(buf.AvailableBuffer(), int64(row), 10))
		buf.WriteByte('H')
		// Erasing after a full-width line would take its last cell too.
		if len(old) > 0 {
			buf.WriteString(ansi.EraseLineRight)
		}
		buf.Write(line)
	}
	p.entered, p.known, p.frame = true, true, append(p.frame[:0], frame...)
	if buf.Len() == 0 {
		return nil
	}
	_, err := p.out.Write(buf.Bytes())
	return err
}

// resize makes the next paint a whole one: terminals reflow or crop what they
// show, each in its own way.
func (p *painter) resize(size Size) {
	if size != p.size {
		p.size, p.known = size, false
	}
}

// forget makes the next paint a whole one, over whatever else the terminal was sent.
func (p *painter) forget() { p.known = false }

func (p *painter) raw(text string) error {
	_, err := io.WriteString(p.out, text)
	return err
}

func (p *painter) restore() error {
	if !p.entered {
		return nil
	}
	p.entered, p.known = false, false
	return p.raw(leaveScreen)
}
