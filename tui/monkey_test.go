package tui

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Two terminals of one player, a rival and a guest press keys at random while
// clocks run out, so screens meet changes that they did not make.
func TestAnyKeysInAnyOrderLeaveAWholeScreen(t *testing.T) {
	a := newArcade(t)
	players := []*player{a.player("ann"), a.player("ann"), a.brisk("bob"), a.player("")}
	strays := strings.Fields("j j j k enter enter esc left right tab y y n r r r s 李 [ backspace")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		p := players[random.IntN(len(players))]
		name := strays[random.IntN(len(strays))]
		if hints := p.activeBindings(); random.IntN(2) == 0 {
			name = hints[random.IntN(len(hints))].key.label()
		}
		p.keysEvery(time.Duration(random.IntN(400))*time.Millisecond, name)
		select {
		case <-p.visit.Notices():
			p.send(noticeMsg{})
		default:
		}
		if random.IntN(20) == 0 {
			a.clock.Advance(time.Duration(random.IntN(10)) * time.Second)
			p.send(tea.WindowSizeMsg{Width: 40 + random.IntN(60), Height: 20 + random.IntN(10)})
		}
		p.checkFrame(Options{})
	}
}
