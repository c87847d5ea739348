package yacht_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/testkit"
)

// tryPose reads a position as in "22556 throws=1 open=ones,yacht".
func tryPose(text string) (engine.Position, error) {
	var args []string
	flags := map[string]string{}
	for field := range strings.FieldsSeq(text) {
		if name, value, isFlag := strings.Cut(field, "="); isFlag {
			flags[name] = value
		} else {
			args = append(args, field)
		}
	}
	return yacht.Game{}.Pose(args, flags)
}

func pose(t testing.TB, text string) engine.Position {
	t.Helper()
	p, err := tryPose(text)
	testkit.Check(t, err)
	return p
}

// play makes a move that throws the faces given, and tells it.
func play(p engine.Position, seat int, action engine.Action, faces ...int) (engine.Position, string) {
	thrown := 0
	after := p.Play([]engine.Move{{Seat: seat, Action: action}}, func(int) int {
		thrown++
		return faces[thrown-1]
	})
	return after, after.Tell(engine.Step{Seat: seat, Action: action, Faces: faces})
}

func playOut(t testing.TB, seed byte, levels ...engine.Level) engine.Match {
	t.Helper()
	m, err := engine.NewMatch(yacht.Game{}, len(levels), dice.Seed{seed})
	for err == nil && len(m.Asked()) > 0 {
		seat := m.Asked()[0]
		m, err = m.Play(engine.Move{Seat: seat, Action: engine.Choose(m.Position(), seat, levels[seat])})
	}
	testkit.Check(t, err)
	return m
}

func TestTheKnownValues(t *testing.T) {
	if got := engine.Weigh(yacht.Game{}.Start(1), 0).Value; math.Abs(got-191.774369) > 1e-6 {
		t.Errorf("the game is worth %v", got)
	}
	text, err := os.ReadFile("testdata/yacht-odds.csv")
	testkit.Check(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	testkit.Check(t, err)
	for _, row := range rows[1:] {
		position := "open=" + row[2] + " upper=" + row[3]
		if row[0] != "" {
			position += " " + row[0] + " throws=" + row[1]
		}
		want, err := strconv.ParseFloat(row[4], 64)
		testkit.Check(t, err)
		if got := engine.Weigh(pose(t, position), 0).Value; math.Abs(got-want) > 1e-4 {
			t.Errorf("%s is worth %v, not %v", position, got, want)
		}
	}
}

func TestWhatEachBoxScores(t *testing.T) {
	for hand, want := range map[string]int{
		"22556 twos": 4, "22556 ones": 0, "22556 choice": 20,
		"33336 four-kind": 18, "33333 four-kind": 15, "33366 four-kind": 0,
		"33366 full-house": 21, "33333 full-house": 15, "33336 full-house": 0, "33356 full-house": 0, "33566 full-house": 0,
		"13456 small-straight": 15, "12345 small-straight": 15, "12356 small-straight": 0,
		"23456 large-straight": 30, "13456 large-straight": 0,
		"11111 yacht": 50, "11112 yacht": 0,
	} {
		faces, box, _ := strings.Cut(hand, " ")
		if after, _ := play(pose(t, faces+" throws=0"), 0, engine.Action("score "+box)); after.Scores()[0] != want {
			t.Errorf("%s scores %v, not %d", hand, after.Scores(), want)
		}
	}
}

func TestTheBonusIsWonOnce(t *testing.T) {
	p, told := play(pose(t, "12234 throws=0 open=ones,twos upper=59"), 0, "score twos")
	if want := "scored 4 in twos and won the bonus of 35, total 98"; told != want {
		t.Errorf("told %q, not %q", told, want)
	}
	p, _ = play(p, 0, "roll", 1, 1, 1, 1, 2)
	p, told = play(p, 0, "roll 1111", 1)
	if want := "kept 1 1 1 1 and rolled 1: a yacht!"; told != want {
		t.Errorf("told %q, not %q", told, want)
	}
	p, _ = play(p, 0, "score ones")
	if winners, over := p.Result(); p.Scores()[0] != 103 || !over || len(winners) > 0 {
		t.Errorf("the end is %v, winners %v, over %v", p.Scores(), winners, over)
	}
}

func TestTheMovesAndDetails(t *testing.T) {
	got := pose(t, "25552 throws=1 open=twos,yacht").Legal(0)
	want := []engine.Action{
		"roll", "roll 2", "roll 5", "roll 22", "roll 25", "roll 55", "roll 225", "roll 255", "roll 555", "roll 2255", "roll 2555",
		"score twos", "score yacht",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the moves are %q", got)
	}
	p, _ := play(yacht.Game{}.Start(2), 0, "roll", 3, 3, 1, 3, 6)
	p, _ = play(p, 0, "score threes")
	p, _ = play(p, 1, "roll", 6, 2, 5, 2, 5)
	details, err := json.Marshal(p.Details())
	testkit.Check(t, err)
	if string(details) != `{"faces":[2,2,5,5,6],"throws":2,"cards":[{"threes":9},{}]}` {
		t.Errorf("the details are %s", details)
	}
}

func TestEqualTotalsShareTheWinAndAResignerHasNoShare(t *testing.T) {
	p := yacht.Game{}.Start(3)
	for turn := range 3*12 - 1 {
		p, _ = play(p, turn%3, "roll", 1, 2, 3, 4, 5)
		p, _ = play(p, turn%3, engine.Safest(p, turn%3))
	}
	if winners, over := p.Resign(2).Result(); !over || !slices.Equal(winners, []int{0, 1}) {
		t.Errorf("the winners are %v, over %v", winners, over)
	}
	if winners, over := (yacht.Game{}).Start(1).Resign(0).Result(); !over || len(winners) > 0 {
		t.Errorf("alone, the winners are %v, over %v", winners, over)
	}
}

func TestAWrongMoveGetsItsCause(t *testing.T) {
	for _, c := range []struct{ position, move, want string }{
		{"", "score ones", "Roll first"},
		{"", "roll 5", "Roll first"},
		{"22556 throws=0", "roll", "no throws left"},
		{"22556 throws=1", "roll 555", "cannot keep 5 5 5: your dice are 2 2 5 5 6"},
		{"22556 throws=1", "roll 27", "from 1 to 6"},
		{"22556 throws=1", "roll 22556", "Keeping all five"},
		{"22556 throws=1", "roll 52", "Write that move as roll 25."},
		{"22556 throws=1", "roll ", "Write that move as roll."},
		{"22556 throws=1 open=ones,yacht", "score", "Name a box to score: ones, yacht."},
		{"22556 throws=1 open=ones,yacht", "score bonus", `no box "bonus". You can score ones, yacht.`},
		{"22556 throws=1 open=ones,yacht", "score twos", "already filled twos"},
	} {
		if got := pose(t, c.position).(engine.Explainer).WhyNot(0, engine.Action(c.move)); !strings.Contains(got, c.want) {
			t.Errorf("%q at %q: %q lacks %q", c.move, c.position, got, c.want)
		}
	}
}

func TestAdviceGivesTheMostPointsFirst(t *testing.T) {
	got := pose(t, "22556 throws=0 open=ones,fives,choice,yacht upper=55").Advice(0)
	if got != "You have 2 2 5 5 6 and no throws left. You can score 20 in choice, 10 and the bonus in fives, 0 in ones or yacht." {
		t.Error(got)
	}
}

func TestFacesMayBeSetApartAsInAMove(t *testing.T) {
	for _, text := range []string{"6 5 5 2 2 throws=1", "2,2,5,5,6 throws=1"} {
		if pose(t, text) != pose(t, "22556 throws=1") {
			t.Errorf("%s is another position", text)
		}
	}
}

func TestAWrongPositionGetsItsCause(t *testing.T) {
	for _, c := range []struct {
		position, want string
		impossible     bool
	}{
		{"2255 throws=1", "five dice", false},
		{"22557 throws=1", "five dice", false},
		{"22556", "how many throws", false},
		{"throws=1", "needs the five faces", false},
		{"22556 throws=x", "0, 1 or 2", false},
		{"22556 throws=3", "0, 1 or 2", true},
		{"open=bonus", `no box "bonus"`, false},
		{"open=", `no box ""`, false},
		{"open=ones,ones", "twice", false},
		{"upper=x", "whole number", false},
		{"upper=5", "all open", true},
		{"open=ones,threes,fours,fives,sixes upper=3", "(twos) cannot total 3", true},
		{"open=yacht upper=106", "cannot total 106", true},
		{"open=yacht upper=-1", "cannot total -1", true},
	} {
		_, err := tryPose(c.position)
		testkit.ErrorContains(t, err, c.want)
		if errors.Is(err, engine.ErrImpossible) != c.impossible {
			t.Errorf("%s: %v", c.position, err)
		}
	}
}

func TestTheClockScoresTheBestBox(t *testing.T) {
	for position, want := range map[string]engine.Action{
		"": "roll", "23456 throws=2": "score large-straight", "12246 throws=1 open=ones,sixes,yacht": "score ones",
	} {
		if got := engine.Safest(pose(t, position), 0); got != want {
			t.Errorf("at %q the clock plays %q, not %q", position, got, want)
		}
	}
}

// A move's worth is the average of where it leads, so luck is nothing in the long run.
func TestLuckAveragesZero(t *testing.T) {
	p := pose(t, "22556 throws=2 open=twos,fives,full-house,yacht upper=45")
	mean := 0.0
	for throw := range 216 {
		after, _ := play(p, 0, "roll 55", 1+throw%6, 1+throw/6%6, 1+throw/36)
		mean += after.(engine.Forecaster).ToCome(0) / 216
	}
	if worth := p.Worth(0, "roll 55"); math.Abs(mean-worth) > 1e-9 {
		t.Errorf("the move is worth %v, and leads to %v", worth, mean)
	}
}

// Stored matches are verified by these moves, so the totals change only with the rules' version.
func TestTheLevelsPlayAsTheyAlwaysHave(t *testing.T) {
	var totals [3]int
	var costs [3]float64
	for seed := range byte(20) {
		m := playOut(t, seed, engine.Levels()...)
		for seat, side := range review.Analyse(yacht.Game{}, m).Sides {
			if sum := side.Start + side.Luck - side.Cost + side.Gifts; math.Abs(sum-side.Result) > 1e-9 {
				t.Errorf("%+v adds up to %v", side, sum)
			}
			totals[seat] += m.Position().Scores()[seat]
			costs[seat] += side.Cost
		}
	}
	if totals != [3]int{2087, 3363, 3635} {
		t.Errorf("the levels total %v", totals)
	}
	if costs[0] <= costs[1] || costs[1] <= 0 || costs[2] != 0 {
		t.Errorf("the levels' choices cost %v", costs)
	}
}

func BenchmarkPerfectMove(b *testing.B) {
	p := pose(b, "12456 throws=2")
	for b.Loop() {
		engine.Choose(p, 0, engine.Perfect)
	}
}
