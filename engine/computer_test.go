package engine_test

import (
	"slices"
	"testing"

	"arcade.example/arcade/engine"
)

// tabled is a position in points that hands out a row of its own table.
type tabled struct {
	engine.Position
	row []float64
}

func (tabled) Legal(int) []engine.Action { return []engine.Action{"left", "right", "back"} }

func (p tabled) Worths(int) []float64 { return p.row }

func (p tabled) ToCome(int) float64 { return slices.Max(p.row) }

func TestANearTieGoesToTheLaterMoveAndLeavesTheTableAlone(t *testing.T) {
	row := []float64{2, 2 - 1e-10, 2 - 1e-8}
	p := tabled{row: slices.Clone(row)}
	if odds := engine.Weigh(p, 0); odds.Best != "right" || odds.Value != 2 || odds.Moves["right"] != 2 {
		t.Errorf("got %+v", odds)
	}
	if !slices.Equal(p.row, row) {
		t.Errorf("the table is now %v", p.row)
	}
}

func TestPointsToComeMayBeNegative(t *testing.T) {
	if odds := engine.Weigh(tabled{row: []float64{-3, -1, -2}}, 0); odds.Best != "right" || odds.Value != -1 {
		t.Errorf("got %+v", odds)
	}
}
