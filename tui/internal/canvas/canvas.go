// Package canvas assembles a frame by appending styled text, row after row.
// It clips what does not fit, so no screen can overflow its window.
package canvas

import (
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/arcade/internal/text/cells"
)

// The smallest window that can be played in.
const (
	MinWidth  = 40
	MinHeight = 20
)

const (
	// stageWidth and stageHeight are the most that a screen uses of a window.
	stageWidth  = 76
	stageHeight = 24
	// wideFrom is the width of stage at which screens use their roomy layout.
	wideFrom = 70
	// cabinetGap is the room between the stage and the cabinet around it.
	cabinetGap = 2
)

// Canvas is a frame in the making. Screens draw on its stage, which is centred
// in the window.
type Canvas struct {
	Theme *Theme
	// Width and Height are the size of the stage.
	Width, Height int

	buf      []byte
	worn     string
	margin   int
	cabinet  bool
	col, row int
	// origin is the window's column, from 0, at which this row's col is 0.
	origin int
	// gap is how much of col is blank and not yet written.
	gap     int
	started bool
	floor   int
	// afterBlank says that nothing was drawn on the row before.
	afterBlank bool

	// side is drawn beside the stage, between Split and Join.
	side *Canvas
	// A side starts at the window's column offset, and has had so much of buf copied
	// out. Its rows are padded to its width if the cabinet follows them.
	offset, copied int
	padded         bool
}

// pool shares buffers between sessions, so that an idle one holds none.
var pool = sync.Pool{New: func() any { return new(Canvas) }}

// New starts a frame for a window. End it with Finish.
func New(theme *Theme, width, height int) *Canvas {
	stage := min(width-2, stageWidth)
	if width < MinWidth {
		stage = width
	}
	return newStage(theme, width, height, stage, min(height, stageHeight))
}

// newStage starts a frame with a stage of so many columns and rows.
func newStage(theme *Theme, width, height, columns, rows int) *Canvas {
	c := pool.Get().(*Canvas)
	*c = Canvas{Theme: theme, buf: c.buf[:0], Width: columns, Height: rows}
	c.margin, c.floor = (width-c.Width)/2, c.Height
	top := (height - c.Height) / 2
	if c.cabinet = c.margin > cabinetGap+1 && top > 0; c.cabinet {
		c.margin -= cabinetGap + 1
		c.repeat("\n", top-1)
		c.edge("╭", "╮")
	} else {
		c.repeat("\n", top)
	}
	return c
}

// Finish appends the frame to dst. The canvas must not be used afterwards.
func (c *Canvas) Finish(dst []byte) []byte {
	c.floor = c.Height
	c.SkipTo(c.Height)
	if c.cabinet {
		c.edge("╰", "╯")
	}
	defer pool.Put(c)
	return append(dst, c.buf[:max(len(c.buf)-1, 0)]...)
}

// Wide says that there is room for the roomy layout.
func (c *Canvas) Wide() bool { return c.Width >= wideFrom && c.Height >= stageHeight }

// Col is the column that the next text starts in.
func (c *Canvas) Col() int { return c.col }

// Row is the row being drawn.
func (c *Canvas) Row() int { return c.row }

// Left is the number of rows that can still be drawn, this one included.
func (c *Canvas) Left() int { return max(c.floor-c.row, 0) }

// Reserve keeps the last rows of the stage free: what reaches them is dropped.
func (c *Canvas) Reserve(rows int) { c.floor = c.Height - rows }

// Text appends text, shortened if the row has no room for it.
func (c *Canvas) Text(style Style, s string) *Canvas { return c.Clip(style, s, c.Width) }

// Clip appends text, shortened to at most room cells.
func (c *Canvas) Clip(style Style, s string, room int) *Canvas {
	room = min(room, c.Width-c.col)
	if s == "" || room <= 0 || c.Left() == 0 {
		return c
	}
	width, simple := simpleWidth(s)
	if !simple {
		s = printable(s)
		width = cells.Width(s)
	}
	if width > room {
		s = cells.Truncate(s, room)
		width = Width(s)
	}
	c.begin(style)
	c.write(s)
	c.col += width
	if !simple && !c.Theme.ASCII && strings.ContainsFunc(s, disputed) {
		c.realign(width - ansi.StringWidthWc(s))
	}
	return c
}

// realign puts the cursor where the canvas has it, after text that the terminal
// may have measured in its own way. Bubble Tea's renderer skips the cursor
// movement, and needs instead the spaces that its own measure falls short by.
func (c *Canvas) realign(short int) {
	c.repeat(" ", short)
	c.buf = append(c.buf, ansi.CursorHorizontalAbsolute(c.origin+c.col+1)...)
}

// Number appends a number, right-aligned in width cells.
func (c *Canvas) Number(style Style, n, width int) *Canvas {
	var digits [20]byte
	text := strconv.AppendInt(digits[:0], int64(n), 10)
	c.Space(width - len(text))
	if c.Left() > 0 && c.col+len(text) <= c.Width {
		c.begin(style)
		c.buf = append(c.buf, text...)
		c.col += len(text)
	}
	return c
}

// Fill appends a glyph that is one cell wide n times.
func (c *Canvas) Fill(style Style, glyph string, n int) *Canvas {
	if n = min(n, c.Width-c.col); n > 0 && c.Left() > 0 {
		c.begin(style)
		c.repeat(glyph, n)
		c.col += n
	}
	return c
}

// Space moves n cells to the right.
func (c *Canvas) Space(n int) *Canvas {
	if n = min(n, c.Width-c.col); n > 0 && c.Left() > 0 {
		c.col += n
		c.gap += n
	}
	return c
}

// To moves right to a column, unless the row is already past it.
func (c *Canvas) To(col int) *Canvas { return c.Space(col - c.col) }

// Right appends text that ends at a column.
func (c *Canvas) Right(style Style, s string, end int) *Canvas {
	return c.To(end-Width(s)).Text(style, s)
}

// End finishes the row.
func (c *Canvas) End() *Canvas {
	if c.Left() == 0 {
		return c
	}
	c.afterBlank = !c.started
	if c.side != nil {
		c.endSide()
	}
	if c.padded {
		c.To(c.Width).begin(Plain)
	}
	if c.cabinet {
		c.gap += c.Width - c.col + cabinetGap
		c.begin(Violet)
		c.write("│")
	}
	c.wear(Plain)
	c.buf = append(c.buf, '\n')
	c.row, c.col, c.origin, c.gap, c.started = c.row+1, 0, 0, 0, false
	return c
}

// Separate leaves a blank row, unless the row before is one.
func (c *Canvas) Separate() *Canvas {
	if c.afterBlank {
		return c
	}
	return c.End()
}

// Bare draws a whole row with no margin or cabinet, for text that is copied across rows.
func (c *Canvas) Bare(style Style, s string) *Canvas {
	cabinet := c.cabinet
	c.cabinet, c.started = false, c.Left() > 0
	c.Text(style, s).End()
	c.cabinet = cabinet
	return c
}

// SkipTo ends rows until the given one is next.
func (c *Canvas) SkipTo(row int) {
	for c.row < min(row, c.floor) {
		c.End()
	}
}

// Wrap draws text over as many rows as it needs, each starting at this column.
func (c *Canvas) Wrap(style Style, s string) *Canvas {
	indent := c.col
	for s != "" {
		var line string
		line, s = Break(s, c.Width-indent)
		c.To(indent).Text(style, line).End()
	}
	return c
}

// Centre draws text in the middle of as many rows as it needs.
func (c *Canvas) Centre(style Style, s string) *Canvas {
	for s != "" {
		var line string
		line, s = Break(s, c.Width)
		c.To((c.Width-Width(line))/2).Text(style, line).End()
	}
	return c
}

// begin writes what is owed before visible text: the margin, the gap and the style.
func (c *Canvas) begin(style Style) {
	if !c.started {
		c.started, c.origin = true, c.offset+c.margin
		c.repeat(" ", c.margin)
		if c.cabinet {
			c.wear(Violet)
			c.write("│")
			c.gap += cabinetGap
			c.origin += 1 + cabinetGap
		}
	}
	if c.gap > 0 {
		c.wear(Plain)
		c.repeat(" ", c.gap)
		c.gap = 0
	}
	c.wear(style)
}

func (c *Canvas) wear(style Style) {
	code := c.Theme.codes[style]
	if code == c.worn {
		return
	}
	if c.worn != "" {
		c.buf = append(c.buf, ansi.ResetStyle...)
	}
	c.buf, c.worn = append(c.buf, code...), code
}

func (c *Canvas) write(s string) {
	if c.Theme.ASCII {
		c.buf = appendASCII(c.buf, s)
	} else {
		c.buf = append(c.buf, s...)
	}
}

// repeat writes a glyph n times, by doubling.
func (c *Canvas) repeat(glyph string, n int) {
	if n <= 0 {
		return
	}
	start := len(c.buf)
	c.write(glyph)
	for size := (len(c.buf) - start) * n; len(c.buf)-start < size; {
		written := len(c.buf) - start
		c.buf = append(c.buf, c.buf[start:start+min(written, size-written)]...)
	}
}

// edge draws the top or the bottom of the cabinet.
func (c *Canvas) edge(left, right string) {
	c.repeat(" ", c.margin)
	c.wear(Violet)
	c.write(left)
	c.repeat("─", c.Width+2*cabinetGap)
	c.write(right)
	c.wear(Plain)
	c.buf = append(c.buf, '\n')
}
