package tournament

import (
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/internal/testkit"
)

func TestAbsenceCountsFromWhenSomebodyIsBack(t *testing.T) {
	clock, back := clockwork.NewFakeClock(), ""
	d := NewDirector(&Service{config: Config{Clock: clock, Online: func(player string) (bool, error) { return player == back, nil }}})
	league, w := Tournament{Format: League, Clock: time.Minute}, &watch{absent: map[int]time.Time{}}
	all := []Entrant{{Number: 0, Player: "ann", State: Ready}, {Number: 1, Player: "bob", State: Ready}}
	_, _, err := d.whoIsThere(league, all, w)
	testkit.Check(t, err)

	clock.Advance(time.Hour)
	back = "ann"
	free, _, err := d.whoIsThere(league, all, w)
	testkit.Check(t, err)
	testkit.Equal(t, free, all[:1])
	testkit.Equal(t, w.absent, map[int]time.Time{1: d.now()})
}
