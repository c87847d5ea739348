package tui

import (
	"testing"
	"time"

	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit/fixedgames"
)

// eachPace opens every game, with animation on and off.
func eachPace(t *testing.T, play func(p *player)) {
	for _, game := range fixedgames.All() {
		for _, animated := range []bool{true, false} {
			t.Run(game.Info().Name+pick(animated, "/animated", "/brisk"), func(t *testing.T) {
				a := newArcade(t)
				p := pick(animated, a.player, a.brisk)("ann")
				p.choose("Play " + game.Info().Title)
				play(p)
			})
		}
	}
}

func TestQuickTapsAreNeverRefused(t *testing.T) {
	for _, gap := range []time.Duration{125 * time.Millisecond, 150 * time.Millisecond} {
		eachPace(t, func(p *player) {
			for taps := 0; !p.game().finished(); taps++ {
				p.keysEvery(gap, "r")
				if p.shows(heldNotice) || taps == 1000 {
					p.t.Fatalf("after %d taps, %v apart:\n%s", taps, gap, p.text())
				}
			}
		})
	}
}

func TestAClientThatAnswersEachFrameIsNeverStuck(t *testing.T) {
	for _, delay := range []time.Duration{time.Millisecond, 50 * time.Millisecond} {
		eachPace(t, func(p *player) {
			for keys := 0; p.game().view.Status != match.Over; keys++ {
				p.wait(delay)
				before := p.text()
				for p.send(keyMsg("r")); p.text() == before && !p.alarm.IsZero(); {
					p.wait(p.alarm.Sub(p.time))
				}
				if p.text() == before || keys == 5000 {
					p.t.Fatalf("stuck after %d keys, each %v after a frame:\n%s", keys, delay, p.text())
				}
			}
		})
	}
}
