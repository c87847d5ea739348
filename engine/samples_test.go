package engine_test

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/fixedgames"
)

func TestSampleGamesReplayMoveForMove(t *testing.T) {
	var samples []struct {
		Game    string
		Dice    []int
		Human   []engine.Action
		Turns   [][]int `json:"scores_after_each_turn"`
		Rounds  [][]int `json:"scores_after_each_round"`
		Winners []int
	}
	if err := json.Unmarshal(testkit.Must(os.ReadFile("testdata/sample-games.json")), &samples); err != nil || len(samples) != 4 {
		t.Fatal(len(samples), err)
	}
	for i, s := range samples {
		game, _ := games.Find(s.Game)
		p := game.Start(2)
		var scores [][]int
		for _, over := p.Result(); !over; _, over = p.Result() {
			var moves []engine.Move
			if len(p.Legal(0)) > 0 {
				moves, s.Human = append(moves, engine.Move{Action: s.Human[0]}), s.Human[1:]
			}
			if len(p.Legal(1)) > 0 {
				moves = append(moves, engine.Move{Seat: 1, Action: engine.Choose(p, 1, engine.Classic)})
			}
			p = p.Play(moves, func(int) (face int) { face, s.Dice = s.Dice[0], s.Dice[1:]; return face })
			if total := p.Details().TurnTotal; total == nil || *total == 0 {
				scores = append(scores, p.Scores())
			}
		}
		winners, _ := p.Result()
		if !reflect.DeepEqual(scores, append(s.Turns, s.Rounds...)) || !slices.Equal(winners, s.Winners) || len(s.Dice)+len(s.Human) > 0 {
			t.Errorf("sample %d: scores %v, winners %v, unused %v %v", i, scores, winners, s.Dice, s.Human)
		}
	}
}

func TestOddsMatchAnIndependentSolver(t *testing.T) {
	for _, game := range fixedgames.All() {
		info := game.Info()
		rows := testkit.Must(csv.NewReader(strings.NewReader(string(testkit.Must(os.ReadFile("testdata/" + info.Name + "-odds.csv"))))).ReadAll())
		for _, row := range rows[1:] {
			var numbers []int
			for _, field := range row[:len(info.Numbers)] {
				numbers = append(numbers, testkit.Must(strconv.Atoi(field)))
			}
			odds := engine.Weigh(testkit.Must(game.Setup(numbers, row[2] == "true")), 0)
			if math.Abs(odds.Value-testkit.Must(strconv.ParseFloat(row[3], 64))) > 1e-6 || string(odds.Best) != row[4] {
				t.Errorf("%s %v: got %+v", info.Name, row, odds)
			}
		}
	}
}

func TestImpossiblePositionsGetTheReason(t *testing.T) {
	for _, c := range []struct {
		game    engine.Game
		numbers []int
		stood   bool
		reason  string
	}{
		{pig.Game{}, []int{90, 0, 10}, false, "over"},
		{pig.Game{}, []int{0, 100, 0}, false, "over"},
		{pig.Game{}, []int{math.MaxInt, 0, 2}, false, "over"},
		{pig.Game{}, []int{0, 0, 1}, false, "1 scores nothing"},
		{pig.Game{}, []int{-2, 0, 0}, false, "negative"},
		{pig.Game{}, []int{0, 0, 0}, true, "nobody stands"},
		{altars.Game{}, []int{39, 0}, false, "no choice"},
		{altars.Game{}, []int{30, 300}, false, "bust by more"},
		{altars.Game{}, []int{30, 41}, true, "stand above"},
		{altars.Game{}, []int{0, 20}, false, "no run of rounds"},
	} {
		if _, err := c.game.Setup(c.numbers, c.stood); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%v: got %v, want %q", c.numbers, err, c.reason)
		}
	}
}
