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
		report := Report{Seed: name, Pairs: []Pair{{A: name, B: name, Verdict: name}}, Bots: []Bot{{}}}
		var out strings.Builder
		testkit.Check(t, report.WriteCSV(&out, ""))
		row := testkit.Must(csv.NewReader(strings.NewReader(out.String())).ReadAll())[1]
		testkit.Equal(t, []string{row[0], row[1], row[12], row[13]}, []string{want, want, want, want})
	}
}

func TestNoFinishedGameMeansNoVerdictAndNoInterval(t *testing.T) {
	for _, pair := range []Pair{
		{Games: 100, Stopped: 100, Interval: Interval{0.5, 0.48, 0.52}},
		{Games: 100, Stopped: 1, Forfeits: 99, Interval: Interval{0.005, 0, 0.02}},
		{Games: 1000, Stopped: 998, Forfeits: 1, BForfeits: 1, Interval: Interval{0.5, 0.497, 0.503}},
	} {
		pair.Verdict = verdict(pair, "a", "b")
		text := Report{Pairs: []Pair{pair}, Bots: []Bot{{}}}.Text()
		testkit.Contains(t, text, "No game was finished")
		testkit.Want(t, "an interval", strings.Contains(text, "interval"), false)
	}
}
