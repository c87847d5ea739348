package term

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/arcade/internal/text/cells"
)

// cell is one column of a line.
type cell struct {
	character rune
	style
}

func blank() cell { return cell{character: ' '} }

// line is a line of a frame, without the blanks at its end.
type line []cell

// cut fails for a text with anything but styles and characters that every terminal draws one cell wide.
func (l *line) cut(text []byte) bool {
	// No line has more cells than bytes.
	row, n := slices.Grow((*l)[:0], len(text))[:len(text)], 0
	var worn style
	for at := 0; at < len(text); {
		r := rune(text[at])
		switch {
		case r == ' ' && worn.hidesBlank():
			row[n] = blank()
			at++
		case r >= ' ' && r <= '~':
			row[n] = cell{r, worn}
			at++
		case r == ansi.ESC:
			size := worn.read(text[at:])
			if size == 0 {
				return false
			}
			at += size
			continue
		default:
			r, size := utf8.DecodeRune(text[at:])
			if !cells.Narrow(r) {
				return false
			}
			row[n] = cell{r, worn}
			at += size
		}
		n++
	}
	for n > 0 && row[n-1] == blank() {
		n--
	}
	*l = row[:n]
	return true
}

func (l line) at(column int) cell {
	if column >= len(l) {
		return blank()
	}
	return l[column]
}

// joined says that a column goes on with a word.
func (l line) joined(column int) bool {
	inWord := func(c cell) bool { return c.character > ' ' && c.character < utf8.RuneSelf }
	return column > 0 && inWord(l.at(column)) && inWord(l.at(column-1))
}

// differ writes the cells that turn one line into another.
type differ struct {
	out      bytes.Buffer
	old, new line
	// worn is the style that the terminal is in. row and column are its cursor, from 1 and from 0; row is 0 if that is unknown.
	worn        style
	row, column int
}

// shortestSkip is the fewest unchanged cells that are cheaper to move over than to write again.
const shortestSkip = 4

// shortestErase is the fewest blanks that are cheaper to erase than to write.
const shortestErase = 5

func (d *differ) line(row int, old, text []byte) {
	if !d.old.cut(old) || !d.new.cut(text) {
		d.moveTo(row, 0)
		// Erasing after a full-width line would take its last cell too.
		if d.wear(style{}); len(old) > 0 {
			d.out.WriteString(ansi.EraseLineRight)
		}
		d.out.Write(text)
		d.row = 0
		return
	}
	for from := d.eraseStart(row); from < len(d.new); from++ {
		if d.new[from] == d.old.at(from) {
			continue
		}
		// Words are written whole, for screen readers that speak what is sent.
		for d.new.joined(from) {
			from--
		}
		to := from + 1
		for next := to; next < len(d.new) && next-to < shortestSkip; next++ {
			if d.new[next] != d.old.at(next) || next == to && d.new.joined(next) {
				to = next + 1
			}
		}
		d.write(row, from, to)
		from = to - 1
	}
	if len(d.old) > len(d.new) {
		d.erase(row, len(d.new), ansi.EraseLineRight)
	}
}

// eraseStart erases the start of a line if it has many new blanks, and returns the column that is then next.
func (d *differ) eraseStart(row int) int {
	indent, changed := 0, 0
	for ; indent < len(d.new) && d.new[indent] == blank(); indent++ {
		if d.old.at(indent) != blank() {
			changed++
		}
	}
	if changed < shortestErase {
		return 0
	}
	d.erase(row, indent-1, ansi.EraseLineLeft)
	d.write(row, indent-1, indent)
	return indent
}

// erase first takes off any background, which some terminals would erase with.
func (d *differ) erase(row, column int, code string) {
	if d.moveTo(row, column); !d.worn.hidesBlank() {
		d.wear(style{})
	}
	d.out.WriteString(code)
}

func (d *differ) write(row, from, to int) {
	d.moveTo(row, from)
	for _, c := range d.new[from:to] {
		if c != blank() || !d.worn.hidesBlank() {
			d.wear(c.style)
		}
		d.out.WriteRune(c.character)
	}
	d.column = to
}

func (d *differ) wear(to style) {
	d.worn.change(&d.out, to)
	d.worn = to
}

func (d *differ) moveTo(row, column int) {
	if row == d.row && column == d.column {
		return
	}
	d.out.WriteString("\x1b[")
	if row == d.row && column > d.column {
		d.number(column - d.column)
		d.out.WriteByte('C')
	} else {
		if d.number(row); column > 0 {
			d.out.WriteByte(';')
			d.number(column + 1)
		}
		d.out.WriteByte('H')
	}
	d.row, d.column = row, column
}

func (d *differ) number(n int) { d.out.Write(strconv.AppendInt(d.out.AvailableBuffer(), int64(n), 10)) }
