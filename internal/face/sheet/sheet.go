// Package sheet writes CSV that a spreadsheet opens as it was meant: numbers
// as numbers, and text as text, with its accents.
package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"
)

// byteOrderMark tells Excel that the file is UTF-8.
const byteOrderMark = "\ufeff"

// Separator is what stands between cells. It is the value of a flag, and the
// zero value, for a flag that was not given, writes commas.
type Separator string

// The separators. Spreadsheets that expect semicolons also expect decimal commas.
const (
	Comma     Separator = ","
	Semicolon Separator = ";"
)

// Set takes a flag's text. Its error completes "--separator must be".
func (s *Separator) Set(text string) error {
	if Separator(text) != Comma && Separator(text) != Semicolon {
		return errors.New("',' or ';'")
	}
	*s = Separator(text)
	return nil
}

func (s *Separator) String() string { return string(*s) }

// Type names the flag's value in its help.
func (*Separator) Type() string { return "MARK" }

// Writer writes the rows of one file.
type Writer struct {
	rows         *csv.Writer
	decimalComma bool
	err          error
}

// NewWriter begins a file with its row of headings.
func NewWriter(out io.Writer, separator Separator, headings ...string) *Writer {
	w := &Writer{rows: csv.NewWriter(out)}
	w.rows.UseCRLF = true
	if separator == Semicolon {
		w.rows.Comma = ';'
		w.decimalComma = true
	}
	_, w.err = io.WriteString(out, byteOrderMark)
	w.write(headings)
	return w
}

// Row writes one row. Flush reports its failure.
func (w *Writer) Row(cells ...Cell) {
	fields := make([]string, len(cells))
	for i, cell := range cells {
		switch {
		case !cell.isNumber:
			fields[i] = keepAsText(cell.text)
		case w.decimalComma:
			fields[i] = strings.Replace(cell.text, ".", ",", 1)
		default:
			fields[i] = cell.text
		}
	}
	w.write(fields)
}

func (w *Writer) write(fields []string) {
	if w.err == nil {
		w.err = w.rows.Write(fields)
	}
}

// Flush writes the rows that are still buffered, and returns the first failure. More rows may follow.
func (w *Writer) Flush() error {
	if w.err != nil {
		return w.err
	}
	w.rows.Flush()
	return w.rows.Error()
}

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
