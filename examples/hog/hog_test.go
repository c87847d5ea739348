package main

import (
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/enginetest"
)

func TestHogKeepsTheEnginesContract(t *testing.T) {
	if err := enginetest.Check(Game{}); err != nil {
		t.Fatal(err)
	}
}

func TestAThrowScoresItsTotalUnlessItHasAOne(t *testing.T) {
	for want, faces := range map[int][]int{13: {2, 5, 6}, 0: {6, 1, 6}} {
		after := Game{}.Start(2).Play([]engine.Move{{Seat: 0, Action: "roll 3"}}, func(int) (face int) {
			face, faces = faces[0], faces[1:]
			return face
		})
		if got := after.Scores()[0]; got != want || len(after.Legal(1)) != mostDice {
			t.Errorf("scored %d, want %d; the next seat may play %q", got, want, after.Legal(1))
		}
	}
}
