package sheet

import (
	"encoding/csv"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"arcade.example/arcade/internal/testkit"
)

func written(t *testing.T, separator Separator, cells ...Cell) string {
	t.Helper()
	var out strings.Builder
	w := NewWriter(&out, separator, "heading")
	w.Row(cells...)
	testkit.Check(t, w.Flush())
	return strings.TrimSuffix(strings.TrimPrefix(out.String(), "\ufeffheading\r\n"), "\r\n")
}

func TestSemicolonsComeWithDecimalCommas(t *testing.T) {
	noon := time.Date(2026, 9, 1, 12, 0, 0, 0, time.UTC)
	row := []Cell{Text("Lee, A. B."), Text("a;b"), {}, Decimal(-0.25, 3), Int(-1200), Time(noon), Time(time.Time{})}
	testkit.Equal(t, written(t, "", row...), `"Lee, A. B.",a;b,,-0.250,-1200,2026-09-01 12:00:00,`)
	testkit.Equal(t, written(t, Semicolon, row...), `Lee, A. B.;"a;b";;-0,250;-1200;2026-09-01 12:00:00;`)
}

func TestATextStaysTextHoweverItLooks(t *testing.T) {
	for _, text := range []string{
		"0073150", "73150", "'73150", "1E5", "1.5", "-0.25", "(12)", "50%", "$5", "１２", "12345678901234567890",
		"1-2", "3/4", "2026-09-01", "2026-09-01T10:00", "12:30", "5 pm", "MAR1", "Sept-2", "1. März", "May 5", "3月4日",
		"TRUE", "false", "Wahr", "#N/A", "=1+1", " @A1", "-2+3", "-Inf", "＝1",
	} {
		testkit.Equal(t, written(t, Comma, Text(text)), "'"+text)
	}
	for _, text := range []string{"Zoë", "May", "bot1", "marcus2", "3po", "./ann", "python3 bot.py", "'t Hart", "Trueman", "goal=25"} {
		testkit.Equal(t, written(t, Comma, Text(text)), text)
	}
}

func FuzzCell(f *testing.F) {
	for _, cell := range []string{"Zoë", "=1+1", "\x00=1", "a\r\n=b", `",=1`, "-0.5", "-1e3", "\x1b[2J", "\u009b2J", "\xff"} {
		f.Add(cell)
	}
	converted := regexp.MustCompile(`^[\s\pZ]*([-=+@＝＋－＠]|[.,]?\d[\d.,]*$)`)
	f.Fuzz(func(t *testing.T, cell string) {
		row := written(t, Comma, Text("before"), Text(cell), Text("after"))
		rows, err := csv.NewReader(strings.NewReader(row)).ReadAll()
		if err != nil || len(rows) != 1 || len(rows[0]) != 3 {
			t.Fatalf("%q is read as %q, %v", cell, rows, err)
		}
		if got := rows[0][1]; converted.MatchString(got) || !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) {
			t.Errorf("%q is written as %q", cell, got)
		}
	})
}
