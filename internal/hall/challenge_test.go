package hall_test

import (
	"fmt"
	"testing"
	"time"

	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/testkit"
)

func challenge(v *hall.Visit, name string) (*table.Handle, error) {
	return v.Tables.Challenge(name, table.Options{Game: altars.Game{}})
}

func TestAChallengeKeepsItsSeat(t *testing.T) {
	a := newArcade(t)
	ann, bob, cat := a.person("ann"), a.person("bob"), a.person("cat")
	wantCode(t, testkit.ErrorOf(challenge(ann, "ann")), fault.Forbidden)
	wantCode(t, testkit.ErrorOf(challenge(ann, a.enter("").Account.Name())), fault.Forbidden)
	wantCode(t, testkit.ErrorOf(challenge(a.enter(""), "ann")), fault.NeedsKey)
	sent := testkit.Must(challenge(ann, "bob")).View()
	testkit.Equal(t, inboxOf(bob), "challenge ann")
	testkit.Equal(t, len(testkit.Must(a.anonymous().Lobby()).Open), 0)
	wantCode(t, testkit.ErrorOf(cat.Tables.Join(sent.Code)), fault.TableFull)
	wantCode(t, cat.Tables.Decline(sent.Code), fault.Forbidden)
	wantCode(t, testkit.ErrorOf(ann.Tables.Challenge("bob", table.Options{Game: pig.Game{}})), fault.TooMany)

	crossed := testkit.Must(challenge(bob, "ann")).View()
	testkit.Equal(t, crossed.Match, sent.Match)
	testkit.Equal(t, crossed.Status, match.Playing)
}

func TestANoIsToldOnce(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.person("ann"), a.person("bob")
	waiting := testkit.Must(challenge(ann, "bob"))
	testkit.Check(t, bob.Tables.Decline(waiting.View().Code))
	testkit.Equal(t, waiting.View().Declined, []string{"bob"})
	waiting.Close()
	testkit.Equal(t, inboxOf(ann), "")

	left := testkit.Must(challenge(ann, "bob"))
	left.Close()
	testkit.Check(t, bob.Tables.Decline(left.View().Code))
	testkit.Equal(t, inboxOf(ann), "declined bob")

	testkit.Check(t, bob.Tables.Decline(testkit.Must(challenge(bob, "ann")).View().Code))
	testkit.Equal(t, inboxOf(bob), "")
}

func TestAnOldChallengeWaitsForItsAbsentMaker(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.person("ann"), a.person("bob")
	code := testkit.Must(challenge(ann, "bob")).View().Code
	ann.Leave()
	a.clock.Advance(match.TableWait + time.Minute)
	accepted := testkit.Must(bob.Tables.Join(code))
	testkit.Equal(t, accepted.View().Status, match.Waiting)
	ann = a.enter("ann")
	testkit.Equal(t, inboxOf(ann), "challenge bob")
	testkit.Must(ann.Tables.Join(code))
	testkit.Equal(t, accepted.View().Status, match.Playing)
}

func TestAChallengeEndsWithItsDayOrEitherPlayer(t *testing.T) {
	a := newArcade(t)
	ann, bob, cat := a.person("ann"), a.person("bob"), a.person("cat")
	toCat := testkit.Must(challenge(ann, "cat"))
	testkit.Must(challenge(cat, "bob"))
	testkit.Check(t, cat.Account.Delete())
	testkit.Equal(t, toCat.View().Status, match.Closed)
	testkit.Equal(t, inboxOf(bob), "")

	testkit.Must(challenge(ann, "bob")).Close()
	testkit.Equal(t, inboxOf(bob), "challenge ann")
	a.clock.Advance(match.ChallengeWait)
	await(t, bob, func() bool { return inboxOf(bob) == "" })
}

func TestChallengesAreLimited(t *testing.T) {
	a := newArcade(t)
	ann := a.person("ann")
	a.person("bob")
	for range 15 {
		testkit.Check(t, testkit.Must(challenge(ann, "bob")).Leave())
	}
	wantCode(t, testkit.ErrorOf(challenge(ann, "bob")), fault.TooMany)
	for i := range match.MaxTables {
		testkit.Must(challenge(a.enter(fmt.Sprint("key", i)), "bob"))
	}
	wantCode(t, testkit.ErrorOf(challenge(a.person("cat"), "bob")), fault.Forbidden)
}
