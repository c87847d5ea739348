package farkle

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"arcade.example/arcade/engine"
)

// play makes the asked seat's move, which must throw just these faces, and tells it.
func play(t *testing.T, p engine.Position, action engine.Action, faces ...int) (engine.Position, string) {
	t.Helper()
	step := engine.Step{Seat: p.(position).turn, Action: action}
	if !slices.Contains(p.Legal(step.Seat), action) {
		t.Fatalf("%q is not among %q", action, p.Legal(step.Seat))
	}
	after := p.Play([]engine.Move{{Seat: step.Seat, Action: action}}, func(int) int {
		step.Faces = append(step.Faces, faces[len(step.Faces)])
		return step.Faces[len(step.Faces)-1]
	})
	if len(step.Faces) != len(faces) {
		t.Fatalf("%q threw %d dice, not %d", action, len(step.Faces), len(faces))
	}
	return after, after.Tell(step)
}

func TestScoring(t *testing.T) {
	for text, want := range map[string]int{
		"1": 100, "5": 50, "1155": 300, "111": 1000, "222": 200, "555": 500, "4444": 800, "11111": 4000, "666666": 4800,
		"223344": 750, "115566": 750, "123456": 1500, "222333": 500, "222255": 500, "122225": 550,
		"": 0, "3": 0, "13": 0, "222233": 0, "12345": 0, "7": 0, "0": 0, "1111111": 0,
	} {
		var faces []int
		for _, digit := range text {
			faces = append(faces, int(digit-'0'))
		}
		if got := Score(faces); got != want {
			t.Errorf("%q scores %d, not %d", text, got, want)
		}
	}
}

func TestTheRiskOfAFarkle(t *testing.T) {
	for count, want := range map[int]float64{1: 4. / 6, 2: 16. / 36, 3: 60. / 216, 4: 204. / 1296, 5: 600. / 7776, 6: 1080. / 46656} {
		if got := Risk(count); math.Abs(got-want) > 1e-15 {
			t.Errorf("%d dice: got %v, want %v", count, got, want)
		}
	}
}

func TestTheBestKeepOutscoresEveryOther(t *testing.T) {
	ways := map[dice]int{{}: 1}
	for range allDice {
		ways = withOneMore(ways)
		for throw := range ways {
			for _, kept := range throw.keeps() {
				if best := throw.best(); kept != best && kept.points() >= best.points() {
					t.Errorf("of %v, %v scores as much as %v", throw, kept, best)
				}
			}
		}
	}
}

func TestWhatABotSees(t *testing.T) {
	p, _ := play(t, Game{}.Start(2), engine.Roll, 3, 1, 6, 5, 2, 3)
	details, _ := json.Marshal(p.Details())
	const want = `{"turn_total":0,"faces":[1,2,3,3,5,6]} ["roll 1" "roll 5" "roll 15" "hold 1" "hold 5" "hold 15"] []`
	if got := fmt.Sprintf("%s %q %q", details, p.Legal(0), p.Legal(1)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAGameIsToldMoveByMove(t *testing.T) {
	p := Game{}.With("goal", 2000).Start(3)
	for _, move := range []struct {
		action engine.Action
		faces  []int
		want   string
	}{
		{"roll", []int{6, 2, 3, 4, 2, 6}, "rolled 2 2 3 4 6 6: a farkle"},
		{"roll", []int{1, 1, 2, 3, 4, 6}, "rolled 1 1 2 3 4 6"},
		{"roll 11", []int{1, 2, 3, 4}, "kept 1 1 and rolled 1 2 3 4"},
		{"hold 1", nil, "kept 1 and banked 300, for a score of 300"},
		{"roll", []int{2, 2, 3, 3, 4, 4}, "rolled 2 2 3 3 4 4"},
		{"roll 223344", []int{5, 2, 2, 3, 3, 4}, "kept 2 2 3 3 4 4 for hot dice, and rolled 2 2 3 3 4 5"},
		{"roll 5", []int{2, 2, 3, 3, 4}, "kept 5 and rolled 2 2 3 3 4: a farkle, losing 800"},
		{"roll", []int{1, 1, 1, 1, 5, 4}, "rolled 1 1 1 1 4 5 to reach 2050"},
	} {
		var told string
		p, told = play(t, p, move.action, move.faces...)
		if told != move.want {
			t.Errorf("got %q, want %q", told, move.want)
		}
	}
	if winners, over := p.Result(); !over || !slices.Equal(winners, []int{0}) || !slices.Equal(p.Scores(), []int{2050, 300, 0}) {
		t.Errorf("winners %v, scores %v", winners, p.Scores())
	}
}

func TestTheHabitsAndTheClock(t *testing.T) {
	for args, want := range map[string][3]engine.Action{
		"0 0":          {"roll", "roll", "roll"},
		"0 0 0 123356": {"roll 15", "roll 15", "hold 15"},
		"0 0 0 112346": {"hold 11", "roll 11", "hold 11"},
		"0 0 150 1234": {"hold 1", "roll 1", "hold 1"},
		"0 0 200 1234": {"hold 1", "hold 1", "hold 1"},
		"0 0 900 15":   {"hold 15", "roll 15", "hold 15"},
	} {
		p := pose(t, defaultGoal, args)
		if got := [3]engine.Action{p.Habit(0, engine.Easy), p.Habit(0, engine.Classic), engine.Safest(p, 0)}; got != want {
			t.Errorf("%s: easy, classic and the clock play %q, not %q", args, got, want)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for _, c := range [][3]string{
		{"0 0", "hold", "a turn opens with roll"},
		{"0 0", "roll 1", "a turn opens with roll"},
		{"0 0 0 123356", "roll", "at least one die that scores, as in roll 15"},
		{"0 0 0 123356", "hold 17", "from 1 to 6"},
		{"0 0 0 123356", "hold \x1b", "from 1 to 6"},
		{"0 0 0 123356", "hold 1111111", "too many dice"},
		{"0 0 0 123356", "roll 4", "No 4 was thrown"},
		{"0 0 0 123356", "roll 11", "too many 1s"},
		{"0 0 0 123356", "roll 13", "A single 3 scores nothing"},
		{"0 0 0 123356", "roll 335", "A pair of 3s scores nothing"},
		{"0 0 0 123356", "roll 51", "rising order, as in roll 15"},
		{"0 0 0 133356", "roll 33", "three or more 3s"},
		{"0 0 0 123456", "roll 12345", "keep all six"},
	} {
		if got := pose(t, defaultGoal, c[0]).(engine.Explainer).WhyNot(0, engine.Action(c[1])); !strings.Contains(got, c[2]) {
			t.Errorf("%q at %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestPosingRefuses(t *testing.T) {
	for impossible, cases := range map[bool]map[string]string{
		false: {"0 0 0": "the throw", "x 0": "MINE must be", "0 0 0 1237": "FACES must be", "0 0 0 1111111": "FACES must be"},
		true: {
			"-50 0": "negative", "0 4000": "over", "99999999999 0": "over", "2000 0 2000 1": "over", "0 0 120 1": "multiples of 50",
			"0 0 0 15": "at least 200", "0 0 50 112346": "at least 300", "0 0 0 223346": "farkle", "3900 0 0 122346": "wins at once",
		},
	} {
		for args, want := range cases {
			_, err := Game{}.Pose(strings.Fields(args), nil)
			if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, engine.ErrImpossible) != impossible {
				t.Errorf("%s: got %v, want %q", args, err, want)
			}
		}
	}
}
