package command_test

import (
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

// checkTranscript holds a whole match's output against its verified record: a
// state first, every step once and in order, one question for each of the
// seat's moves, and over last.
func checkTranscript(t *testing.T, client *arcadetest.Client, output string) record.Record {
	t.Helper()
	var first, last arcadetest.Event
	var steps []engine.Step
	asked, moved := 0, 0
	for line := range strings.Lines(output) {
		var step engine.Step
		last = arcadetest.Event{}
		if json.Unmarshal([]byte(line), &last) != nil || json.Unmarshal([]byte(line), &step) != nil || last.Type == "error" {
			t.Fatalf("unexpected line %q", line)
		}
		switch last.Type {
		case "state":
			shows(t, line, `"you":`, `"legal":[`)
			if first.Type == "" {
				first = last
			}
			asked += min(len(last.Legal), 1)
		case "step":
			if first.Type == "" {
				t.Fatalf("a step came before any state:\n%s", output)
			}
			steps = append(steps, step)
			if first.You != nil && step.Seat == *first.You {
				moved++
			}
		}
	}
	r := recordOf(client, first.Match)
	testkit.Want(t, "verification", r.Verify(), nil)
	testkit.Want(t, "steps", steps, r.Steps)
	testkit.Want(t, "questions", asked, moved)
	testkit.Want(t, "opening scores", first.Scores, make([]int, len(r.Seats)))
	testkit.Want(t, "commitment", first.Commitment, r.Commitment)
	testkit.Want(t, "last line", []any{last.Type, last.Scores, last.Winners}, []any{"over", r.Scores, r.Winners})
	testkit.Want(t, "lines with the seed", strings.Count(output, r.Seed), 1)
	return r
}

func TestABotPlaysEveryGameAtEveryLevel(t *testing.T) {
	ann := start(t).Player("ann")
	for _, game := range []string{"pig", "altars"} {
		for _, level := range engine.Levels() {
			stream := ann.Stream(game + " --json --vs " + string(level))
			stream.Play(arcadetest.Sensible)
			r := checkTranscript(t, ann, succeeds(t, stream.Wait()))
			testkit.Want(t, "seats", []any{r.Seats[0].Kind, r.Seats[1].Level}, []any{record.Bot, level})
		}
		testkit.Want(t, "played", profileOf(ann).Games[game].Played, 3)
		succeeds(t, ann.Run("scores --json "+game), `"rows":[]`)
		succeeds(t, ann.Run("scores --json --bots "+game), `"rows":[{"rank":1,"name":`, `"played":3`)
	}
}

func TestLinesSentAheadAnswerOneDecisionEach(t *testing.T) {
	ann := start(t).Player("ann")
	checkTranscript(t, ann, succeeds(t, ann.RunInput("pig --json", strings.Repeat("roll\n", 2000))))
}

func TestErrorsAndCutsAskAgain(t *testing.T) {
	ann := start(t).Player("ann")
	stream := ann.Stream("pig --json")
	opening := stream.Next()
	testkit.Want(t, "the opening", []any{opening.Type, *opening.You, opening.Legal}, []any{"state", 0, []string{"roll"}})
	shows(t, opening.Raw, `"turn_total":0`)
	for _, line := range []string{"hold", "stand", "roll twice", "cut", "cut é", "cut " + strings.Repeat("x", 65), strings.Repeat("x", 5000), "\x00\xff"} {
		stream.Send(line)
		testkit.Want(t, "the code", stream.Next().Code, "illegal_move")
		testkit.Want(t, "the question", stream.Next().Legal, []string{"roll"})
	}
	stream.Send(" CUT My  <Phrase>\r")
	testkit.Want(t, "the cut", stream.Next().Raw, `{"type":"step","seat":0,"action":"cut","text":"My  <Phrase>"}`)
	testkit.Want(t, "the question", stream.Next().Legal, []string{"roll"})
	stream.Send("resign")
	testkit.Want(t, "winners", stream.Until("over").Winners, []int{1})
	succeeds(t, stream.Wait())
	r := recordOf(ann, opening.Match)
	testkit.Want(t, "the log", []any{len(r.Steps), r.Verify()}, []any{2, nil})
}

func TestAMoveMayNameItsDecision(t *testing.T) {
	got := start(t).Player("ann").RunInput("altars --json", "roll @0\nroll @0\nroll @1\n")
	succeeds(t, got, `"decision":2`)
	testkit.Want(t, "stale moves", strings.Count(got.Stdout, `"stale_move"`), 1)
}

func TestEndOfInputLeavesTheMatchAndItResumesWithAState(t *testing.T) {
	ann := start(t).Player("ann")
	played := strings.Split(succeeds(t, ann.RunInput("altars --json", "roll\nroll")), "\n")
	left := strings.TrimSuffix(played[len(played)-2], "}")
	shows(t, left, `"status":["rolling","rolling"],"dice":2,"legal":["roll","stand"]`)
	resumed := succeeds(t, ann.Run("altars --json"), left)
	testkit.Want(t, "lines", strings.Count(resumed, "\n"), 1)
	r := recordOf(ann, historyOf(ann).Unfinished[0].Match)
	testkit.Want(t, "the record", []any{len(r.Steps), r.Seed}, []any{4, ""})
}

func TestTwoTerminalsOfOnePlayerAreBothLive(t *testing.T) {
	a := start(t)
	desk, laptop := a.Player("ann").Stream("altars --json"), a.Player("ann").Stream("altars --json")
	testkit.Want(t, "the match", desk.Decision().Match, laptop.Decision().Match)
	for _, mover := range []*arcadetest.Stream{desk, laptop} {
		mover.Send("roll")
		testkit.Want(t, "the scores", desk.Decision().Scores, laptop.Decision().Scores)
	}
	desk.Send("stand")
	testkit.Want(t, "the end", desk.Until("over").Raw, laptop.Until("over").Raw)
	testkit.Want(t, "played", profileOf(a.Player("ann")).Games["altars"].Played, 1)
}

func TestTheCoachGivesOddsAndKeepsTheMatchOffTheBoards(t *testing.T) {
	ann := start(t).Player("ann")
	succeeds(t, ann.RunInput("altars --json --coach", "stand\n"), `"odds":{"value":0.`, `"best":"roll"`, `"over"`)
	succeeds(t, ann.Run("scores altars --bots --json"), `"rows":[]`)
	succeeds(t, ann.Run("history"), "lost, coached")
}

func TestJSONOnATerminalEchoesNothing(t *testing.T) {
	terminal := start(t).Guest().Terminal("altars --json")
	terminal.Type("stamp\x7f\x7fnd\r")
	for line := range strings.Lines(succeeds(t, terminal.Wait(), `"action":"stand"`, `"over"`)) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %q", line)
		}
	}
}

func TestFloodsAreHungUpOn(t *testing.T) {
	a := start(t)
	ann := a.Player("ann")
	got := ann.RunInput("pig --json", strings.Repeat("hold\n", 500))
	fails(t, got, 1, "100 lines in a row")
	testkit.Want(t, "refusals", strings.Count(got.Stdout, "illegal_move"), 100)
	fails(t, ann.RunInput("", strings.Repeat("what\n", 20)+strings.Repeat("x", 70_000)), 1, "no end")
	fails(t, ann.RunInput("delete-me", strings.Repeat("maybe\n", 500)), 1, "100 lines in a row")
	testkit.Want(t, "counted", [2]int{a.Refusals("bad_lines"), a.Refusals("line_length")}, [2]int{2, 1})
	// Mistakes between moves never add up.
	succeeds(t, ann.RunInput("altars --json", strings.Repeat(strings.Repeat("x\n", 60)+"roll\n", 3)))
}

// flakyStore fails the next write once it is told to.
type flakyStore struct {
	db.DB
	failNext atomic.Bool
	// failUpdates includes transactions, which open a match and also store a bot's first move.
	failUpdates atomic.Bool
}

func (s *flakyStore) Exec(statement string, args ...any) (int64, error) {
	if s.failNext.Swap(false) {
		return 0, errors.New("the disk is full")
	}
	return s.DB.Exec(statement, args...)
}

func (s *flakyStore) Update(change func(*db.Tx) error) error {
	if s.failUpdates.Load() && s.failNext.Swap(false) {
		return errors.New("the disk is full")
	}
	return s.DB.Update(change)
}

func TestAMoveThatCannotBeStoredIsAskedAgain(t *testing.T) {
	var flaky flakyStore
	ann := arcadetest.Start(t, arcadetest.Options{Hall: func(c *hall.Config) { flaky.DB, c.DB = c.DB, &flaky }}).Player("ann")
	flaky.failNext.Store(true)
	succeeds(t, ann.Run("pig"), "that did not happen", "Roll? [r]")
	bot := ann.Stream("altars --json")
	bot.Decision()
	flaky.failUpdates.Store(true)
	flaky.failNext.Store(true)
	bot.Send("roll\nstand")
	bot.CloseInput()
	output := succeeds(t, bot.Wait(), `"code":"unavailable"`, `"legal":["roll","stand"]`, `"seat":0,"action":"stand"`)
	testkit.Want(t, "the lost move shows", strings.Contains(output, `"seat":0,"action":"roll"`), false)
}
