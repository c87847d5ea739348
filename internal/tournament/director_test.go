package tournament

import (
	"testing"
	"time"

	"arcade.example/arcade/internal/testkit"
)

func TestAbsenceAddsUpWhileSomebodyIsHeldUp(t *testing.T) {
	online := map[string]bool{}
	d := NewDirector(&Service{config: Config{Online: func(player string) (bool, error) { return online[player], nil }}})
	league, w := Tournament{Format: League, Clock: time.Minute}, &watch{absences: map[int]absence{}}
	all := []Entrant{{Number: 0, Player: "ann", State: Ready}, {Number: 1, Player: "bob", State: Ready}}
	now := time.Unix(0, 0)
	bobAfter := func(wait time.Duration) absence {
		now = now.Add(wait)
		w.passTime(now)
		_, _, err := d.whoIsThere(league, all, w)
		testkit.Check(t, err)
		return w.absences[1]
	}
	bobAfter(0)
	online["ann"] = true
	testkit.Want(t, "after an hour with nobody there", bobAfter(time.Hour), absence{0, true})
	online["bob"] = true
	testkit.Want(t, "popping in", bobAfter(20*time.Second), absence{20 * time.Second, false})
	online["bob"] = false
	bobAfter(time.Second)
	testkit.Want(t, "gone again", bobAfter(40*time.Second), absence{time.Minute, true})
	all[1].State = Playing
	testkit.Want(t, "in a match", bobAfter(0), absence{})
}
