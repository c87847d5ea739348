package sheet

import (
	"strconv"
	"time"
)

// Cell is a text or a number. The zero Cell is empty.
type Cell struct {
	text     string
	isNumber bool
}

// Text is a cell that stays text, however it looks.
func Text(text string) Cell { return Cell{text: text} }

// Int is a whole number.
func Int(value int) Cell { return Cell{text: strconv.Itoa(value), isNumber: true} }

// Decimal is a number with so many decimal places.
func Decimal(value float64, places int) Cell {
	return Cell{text: strconv.FormatFloat(value, 'f', places, 64), isNumber: true}
}

// Time is a time as spreadsheets read one, which is without its zone. The zero time is an empty cell.
func Time(t time.Time) Cell {
	if t.IsZero() {
		return Cell{}
	}
	return Cell{text: t.Format(time.DateTime), isNumber: true}
}

// String is the cell as a terminal shows it.
func (c Cell) String() string { return c.text }
