package canvas

import "bytes"

const (
	// WideWindow is the width from which a screen may have a side beside its stage.
	WideWindow = 110
	// dividerWidth is the line between the stage and the side, with its gaps.
	dividerWidth = 3
	// narrowestSide and widestSide bound the side's width, and tallestStage the rows of a stage that has one.
	narrowestSide = WideWindow - 2 - stageWidth - dividerWidth
	widestSide    = 52
	tallestStage  = 30
)

// NewWide is New for a screen that calls Split. In a wide window its stage has room for a side.
func NewWide(theme *Theme, width, height int) *Canvas {
	if width < WideWindow {
		return New(theme, width, height)
	}
	const cabinet = 2 * (cabinetGap + 2)
	side := min(max(width-cabinet-stageWidth-dividerWidth, narrowestSide), widestSide)
	rows := min(max(height-2, min(height, stageHeight)), tallestStage)
	return newStage(theme, width, height, stageWidth+dividerWidth+side, rows)
}

// Split narrows the stage to its usual width until Join, and returns a canvas
// for what stands beside it, or nil if there is no room. Draw on that one first.
func (c *Canvas) Split() *Canvas {
	if c.Width < stageWidth+dividerWidth+narrowestSide {
		return nil
	}
	side := pool.Get().(*Canvas)
	*side = Canvas{
		Theme: c.Theme, buf: side.buf[:0], Width: c.Width - stageWidth - dividerWidth,
		Height: c.Left(), floor: c.Left(), padded: c.cabinet, offset: c.margin + stageWidth + dividerWidth,
	}
	if c.cabinet {
		side.offset += 1 + cabinetGap
	}
	c.side, c.Width = side, stageWidth
	return side
}

// Join ends the rows that are left, and gives the stage its whole width again.
func (c *Canvas) Join() {
	if c.side == nil {
		return
	}
	c.SkipTo(c.floor)
	c.Width += dividerWidth + c.side.Width
	pool.Put(c.side)
	c.side = nil
}

// endSide appends the divider and the side's next row.
func (c *Canvas) endSide() {
	side := c.side
	side.SkipTo(side.Height)
	c.gap += c.Width - c.col + 1
	c.col = c.Width
	c.begin(Dim)
	c.write("│ ")
	c.wear(Plain)
	row, _, _ := bytes.Cut(side.buf[side.copied:], []byte{'\n'})
	c.buf, side.copied = append(c.buf, row...), side.copied+len(row)+1
}

// NewFull is NewWide for a screen that fills any window.
func NewFull(theme *Theme, width, height int) *Canvas {
	return newStage(theme, width, height, width-2, height)
}
