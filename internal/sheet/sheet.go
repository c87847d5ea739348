// Package sheet writes CSV that a spreadsheet opens as it was meant: with its
// accents, and with no text taken for a formula.
package sheet

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// byteOrderMark tells Excel that the file is UTF-8.
const byteOrderMark = "\ufeff"

// formulaStarts has the full-width forms too, which some locales accept.
const formulaStarts = "=+-@＝＋－＠"

// Writer writes the rows of one file.
type Writer struct {
	out   io.Writer
	rows  *csv.Writer
	begun bool
}

// NewWriter returns a Writer that has written nothing yet.
func NewWriter(out io.Writer) *Writer {
	rows := csv.NewWriter(out)
	rows.UseCRLF = true
	return &Writer{out: out, rows: rows}
}

// Row writes one row. A cell that would be read as a formula gets an apostrophe
// in front; a number with a sign stays a number.
func (w *Writer) Row(cells ...string) error {
	if !w.begun {
		w.begun = true
		if _, err := io.WriteString(w.out, byteOrderMark); err != nil {
			return err
		}
	}
	guarded := make([]string, len(cells))
	for i, cell := range cells {
		if guarded[i] = strings.Map(blankControl, cell); isFormula(guarded[i]) {
			guarded[i] = "'" + guarded[i]
		}
	}
	return w.rows.Write(guarded)
}

// Flush writes the rows that are still buffered. More may follow.
func (w *Writer) Flush() error {
	w.rows.Flush()
	return w.rows.Error()
}

// blankControl keeps a cell on its line, and from steering a terminal that shows the file.
func blankControl(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
		return ' '
	}
	return r
}

func isFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, unicode.IsSpace))
	return strings.ContainsRune(formulaStarts, first) && !isNumber(cell)
}

func isNumber(cell string) bool {
	// ParseFloat also takes -Inf and hexadecimal.
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil && strings.Trim(cell, "+-.0123456789") == ""
}
