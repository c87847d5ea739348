package yacht

import (
	"encoding/binary"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"arcade.example/arcade/internal/yachtcard"
)

var solveAgain = flag.Bool("solve", false, "solve the game and write turns.bin")

// turn is the value of a turn's start, from those of later turns.
func (t table) turn(from prospect) float64 { return t.keeping(from, throwsPerTurn)[noDice] }

// solve goes in the order of the table, in which filling a box always leads backwards.
func solve() table {
	rows, firsts := numberRows()
	t := table{rows, make([]byte, len(firsts)*halfSets*valueSize)}
	for _, first := range firsts {
		for lower := range yachtcard.Set(halfSets) {
			from := prospect{first.open + lower*halfSets, first.upper}
			binary.LittleEndian.PutUint64(t.place(from), math.Float64bits(t.turn(from)))
		}
	}
	return t
}

func TestTheTableFollowsFromTheRules(t *testing.T) {
	values := solved()
	if *solveAgain {
		values = solve()
		if err := os.WriteFile("turns.bin", values.values, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, firsts := numberRows(); len(values.values) != len(firsts)*halfSets*valueSize {
		t.Fatalf("turns.bin has %d bytes for %d rows: run go generate", len(values.values), len(firsts))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for open := range yachtcard.All + 1 {
		from := prospect{open: open}
		for box := range yachtcard.Choice {
			if !open.Has(box) {
				from.upper += box.Face() * random.IntN(yachtcard.Hand+1)
			}
		}
		if got, want := values.at(from), values.turn(from); got != want {
			t.Fatalf("%+v is worth %v in the table, and %v by the rules: run go generate", from, got, want)
		}
	}
}
