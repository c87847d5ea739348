package tui

import (
	"testing"
	"time"

	"arcade.example/arcade/engine/farkle"
)

func TestPickingFarkleDice(t *testing.T) {
	p := newArcade(t, farkle.Game{}).brisk("ann")
	p.choose("Play Farkle")
	p.inspect("farkle-start", "YOUR TURN", "roll all six dice")
	p.keys("r")
	t.Log(p.text())
	p.wait(time.Second)
}
