package frame

import (
	"slices"
	"testing"
)

func TestASpanKeepsItsColumnsWhenItsRowIsAddedToAnother(t *testing.T) {
	pink := Style{Colour: 168, Effects: Bold}
	var side, whole Frame
	side.AddText(pink, "Zoé")
	side.AddText(Style{}, "李雷")
	side.AddText(Style{}, "│")
	side.EndRow()
	whole.EndRow()
	whole.PadTo(2)
	whole.AddRow(side.Row(0))
	whole.EndRow()

	row := whole.Row(1)
	want := []Span{{Text: "Zoé", Style: pink, Column: 2, Width: 3}, {Text: "李雷", Column: 5, Width: 4}}
	if !slices.Equal(row.Spans, want) || len(row.Cells) != 10 || row.Cells[9].Char != '│' {
		t.Errorf("the row is %v", row)
	}
	// Some terminals draw é two cells wide, so the cursor is put back after it.
	if got, want := whole.String(), "\n  \x1b[1;38;5;168mZoé\x1b[6G\x1b[m李雷│"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
