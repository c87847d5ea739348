package term

import (
	"bytes"
	"io"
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

// differs are shared too.
var differs = sync.Pool{New: func() any { return new(differ) }}

// paint writes the cells that differ from the last frame, in one write.
func (p *painter) paint(frame []byte) error {
	if p.known && bytes.Equal(frame, p.frame) {
		return nil
	}
	d := differs.Get().(*differ)
	defer differs.Put(d)
	d.out.Reset()
	d.row = 0
	if !p.entered {
		d.out.WriteString(enterScreen)
	}
	before, after := p.frame, frame
	if !p.known {
		d.out.WriteString(clearScreen)
		before = nil
	}
	for row := 1; row <= p.size.Height && len(before)+len(after) > 0; row++ {
		var old, line []byte
		old, before, _ = bytes.Cut(before, []byte("\n"))
		if line, after, _ = bytes.Cut(after, []byte("\n")); !bytes.Equal(line, old) {
			d.line(row, old, line)
		}
	}
	d.wear(style{})
	p.entered, p.known, p.frame = true, true, append(p.frame[:0], frame...)
	if d.out.Len() == 0 {
		return nil
	}
	_, err := p.out.Write(d.out.Bytes())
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
