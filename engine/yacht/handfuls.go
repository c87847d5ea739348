package yacht

import (
	"sync"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/yachtcard"
)

// A handful is up to five dice, in no order. They are numbered by size and then
// by their faces, so the hands of five come last.
const (
	noDice      = 0
	firstHand   = 210
	allHandfuls = 462
)

// handfulList is what a turn needs to know of each handful.
type handfulList struct {
	dice   [allHandfuls]yachtcard.Dice
	number map[yachtcard.Dice]int
	// larger is the handful with one more die, of each face.
	larger [firstHand][6]int
	// rolls is the move that keeps the handful.
	rolls [firstHand]engine.Action
	// points is what a hand scores in each box.
	points [allHandfuls][yachtcard.Boxes]uint8
}

// handfuls is computed once for the process and never written again.
var handfuls = sync.OnceValue(func() *handfulList {
	h := &handfulList{number: map[yachtcard.Dice]int{{}: noDice}}
	for i := range firstHand {
		h.rolls[i] = rolling(h.dice[i])
		for face := 1; face <= 6; face++ {
			larger := h.dice[i]
			larger[face]++
			if _, known := h.number[larger]; !known {
				next := len(h.number)
				h.dice[next] = larger
				h.number[larger] = next
			}
			h.larger[i][face-1] = h.number[larger]
		}
	}
	for i := firstHand; i < allHandfuls; i++ {
		for box := range yachtcard.Boxes {
			h.points[i][box] = uint8(box.Points(h.dice[i]))
		}
	}
	return h
})
