package trial

import (
	"encoding/csv"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func TestTheReportSaysWhoIsBetterAndWhy(t *testing.T) {
	report := run(t, Config{Bots: []string{"easy", "classic", "perfect"}, Games: 200})
	testkit.Equal(t, len(report.Pairs), 3)
	testkit.Contains(t, report.Text(), "Pig (goal 50): 200 games", "classic is really better than easy.", "Standings",
		`Costliest habit: "hold" where "roll" is better`, "in hand: hold cost", "How perfect plays\n  No mistake")
}

func TestYachtsCostsAreInPoints(t *testing.T) {
	report := run(t, Config{Game: gameOf("yacht", nil), Bots: []string{"perfect", "easy"}, Games: 40})
	testkit.Contains(t, report.Text(), "only part of the luck", "points a game", "perfect is really better than easy.")
}

func TestNoCellIsAFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+a": "'+a", "-a": "'-a", "@a": "'@a", "\t=a": "' =a", "a\r=b": "a =b", "＝1": "'＝1", "./zoë": "./zoë", `a, "b"`: `a, "b"`,
	} {
		report := Report{Seed: name, Pairs: []Pair{{A: name, B: name, Verdict: name}}}
		var out strings.Builder
		testkit.Check(t, report.WriteCSV(&out))
		row := testkit.Must(csv.NewReader(strings.NewReader(out.String())).ReadAll())[1]
		testkit.Equal(t, []string{row[0], row[1], row[12], row[13]}, []string{want, want, want, want})
	}
}
