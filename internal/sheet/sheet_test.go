package sheet

import (
	"encoding/csv"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"arcade.example/arcade/internal/testkit"
)

func TestTextStaysTextAndNumbersStayNumbers(t *testing.T) {
	var out strings.Builder
	w := NewWriter(&out)
	testkit.Check(t, w.Row("Zoë", "Lee, Ann", "", "-0.25", "+3"), w.Flush(), w.Row("=1+1", "\t@A1", "-2+3", "-Inf", "＝1"), w.Flush())
	testkit.Equal(t, out.String(), "\ufeffZoë,\"Lee, Ann\",,-0.25,+3\r\n'=1+1,' @A1,'-2+3,'-Inf,'＝1\r\n")
}

func FuzzCell(f *testing.F) {
	for _, cell := range []string{"Zoë", "=1+1", "\x00=1", "a\r\n=b", `",=1`, "-0.5", "-1e3", "\x1b[2J", "\u009b2J", "\xff"} {
		f.Add(cell)
	}
	formula, number := regexp.MustCompile(`^[\s\pZ]*[-=+@＝＋－＠]`), regexp.MustCompile(`^[-+][\d.]+$`)
	f.Fuzz(func(t *testing.T, cell string) {
		var out strings.Builder
		w := NewWriter(&out)
		testkit.Check(t, w.Row("before", cell, "after"), w.Flush())
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || len(rows) != 1 || len(rows[0]) != 3 {
			t.Fatalf("%q is read as %q, %v", cell, rows, err)
		}
		if got := rows[0][1]; formula.MatchString(got) && !number.MatchString(got) || !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) {
			t.Errorf("%q is written as %q", cell, got)
		}
	})
}
