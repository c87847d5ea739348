package tournament

import (
	"testing"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/testkit"
)

func TestAbsenceAddsUpWhileSomebodyIsHeldUp(t *testing.T) {
	database := testkit.Must(db.Open(t.Context(), db.Options{Dir: t.TempDir()}))
	defer database.Close()
	online := presence.NewRegistry(pubsub.NewBus(pubsub.NoPeers{}), database)
	arrive := func(player string) {
		online.Put(presence.Local{Presence: presence.Presence{Visit: player, Player: player}})
	}
	d := NewDirector(&Service{Env: &account.Env{Present: online}})
	league, track := Tournament{Format: League, Clock: time.Minute}, &tracking{absences: map[int]absence{}}
	all := []Entrant{{Number: 0, Player: "ann", State: Ready}, {Number: 1, Player: "bob", State: Ready}}
	now := time.Unix(0, 0)
	bobAfter := func(wait time.Duration) absence {
		now = now.Add(wait)
		track.passTime(now)
		_, _, err := d.whoIsThere(league, all, track)
		testkit.Check(t, err)
		return track.absences[1]
	}
	bobAfter(0)
	arrive("ann")
	testkit.Want(t, "after an hour with nobody there", bobAfter(time.Hour), absence{ongoing: true})
	arrive("bob")
	testkit.Want(t, "popping in", bobAfter(20*time.Second), absence{total: 20 * time.Second})
	online.Remove("bob")
	bobAfter(time.Second)
	testkit.Want(t, "gone again", bobAfter(40*time.Second), absence{total: time.Minute, ongoing: true})
	arrive("bob")
	all[1].State, all[1].Match = Resting, "first"
	testkit.Want(t, "after a match that fell between two looks", bobAfter(0), absence{ongoing: true, match: "first"})
	all[1].State, all[1].Match = Playing, "second"
	testkit.Want(t, "in a match", bobAfter(time.Second), absence{match: "second"})

	league.Status, league.GraceEnds = Running, now.Add(grace)
	all[1].State = Away
	bobAfter(0)
	all[1].State = Ready
	testkit.Want(t, "back from an outage", bobAfter(grace/2), absence{match: "second"})
}
