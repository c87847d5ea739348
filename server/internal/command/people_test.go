package command_test

import (
	"strings"
	"testing"

	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

type inboxItem struct{ Kind, Code, Name string }

func inboxOf(client *arcadetest.Client) []inboxItem {
	var answer struct{ Items []inboxItem }
	client.JSON("inbox --json", &answer)
	return answer.Items
}

func TestSayingIsNoAnswerToADecision(t *testing.T) {
	first, second := start(t).pigPair()
	second.Send("say GG!")
	testkit.Contains(t, first.Until("chat").Raw, `"text":"gg"`, `"name":"`)
	first.Send("say anything else")
	testkit.Equal(t, first.Next().Code, "forbidden")
	first.Send("roll")
	// A state here would have a bot answer twice.
	testkit.Equal(t, first.Next().Type, "step")
}

func TestTheLobbysChat(t *testing.T) {
	a := start(t)
	ann, bob := a.named("ann"), a.named("bob")
	menu := bob.Stream("")
	menu.Send("chat")
	menu.Expect("Nobody has said anything lately.")
	succeeds(t, ann.Run("chat anyone for a game? --json"), `{"type":"chat","name":"ann","text":"anyone for a game?"`)
	menu.Expect("ann says: anyone for a game?")
	fails(t, ann.Run("chat it's me"), 1, "only these phrases")

	succeeds(t, bob.Run("block ann"), "ann is blocked")
	succeeds(t, bob.Run("block --json"), `{"blocked":[{"name":"ann"}]}`)
	succeeds(t, bob.Run("chat --json"), `"lines":[]`)
	fails(t, ann.Run("challenge bob pig"), 1, "not taking challenges")
	succeeds(t, bob.Run("unblock ann"))
	succeeds(t, bob.Run("chat"), "ann says: anyone for a game?")
	succeeds(t, bob.Run("settings --chat off"))
	succeeds(t, bob.Run("chat --json"), `"mode":"off"`, `"lines":[]`)

	succeeds(t, a.Player("root").Run("admin mute ann"))
	shows(t, ann.Run("chat hi --json").Stdout, `"code":"muted"`)
	succeeds(t, a.Guest().Run("chat --json"), `"lines":[]`)
	succeeds(t, a.Player("root").Run("admin unmute ann"))
	succeeds(t, ann.Run("chat hi"), "ann says: hi")
}

func TestAChallengeIsDeclined(t *testing.T) {
	a := start(t)
	ann, bob := a.named("ann"), a.named("bob")
	waiting := ann.Stream("challenge bob pig --json")
	table := waiting.Next()
	testkit.Equal(t, table.Type, "table")
	testkit.Equal(t, inboxOf(bob), []inboxItem{{"challenge", table.Code, "ann"}})
	succeeds(t, bob.Run("decline "+table.Code))
	testkit.Equal(t, strings.TrimSpace(waiting.Until("declined").Raw), `{"type":"declined","name":"bob"}`)
	testkit.Equal(t, waiting.Next().Code, "declined")
	waiting.Wait()
	testkit.Equal(t, inboxOf(ann), []inboxItem{})

	succeeds(t, ann.Run("challenge bob pig"), "Waiting for bob to accept.")
	succeeds(t, bob.Run("decline "+inboxOf(bob)[0].Code))
	succeeds(t, ann.Run(""), "While you were away:", "bob said no to your challenge in Pig.")
	succeeds(t, ann.Run("inbox"), "Nothing is waiting for you.")
}

func TestAMissedResultAndTheScoreBetweenTwo(t *testing.T) {
	a := start(t)
	ann, bob := a.named("ann"), a.named("bob")
	succeeds(t, ann.Run("challenge bob altars"))
	code := inboxOf(bob)[0].Code
	bobPlays := bob.Stream("join --json " + code)
	bobPlays.Decision()
	succeeds(t, ann.RunInput("join --json "+code, "roll\nquit\n"))
	bobPlays.Send("roll")
	bobPlays.Until("step")
	bobPlays.Send("resign")
	shows(t, bobPlays.Until("over").Raw, `"head_to_head":{"played":1,"wins":0,"losses":1}`)
	testkit.Equal(t, inboxOf(ann), []inboxItem{{"result", code, ""}})
	testkit.Equal(t, inboxOf(ann), []inboxItem{})

	var profile social.Profile
	ann.JSON("player bob --json", &profile)
	testkit.Equal(t, profile.HeadToHead, social.HeadToHead{Played: 1, Wins: 1})
	succeeds(t, bob.Run("player ann"), "ann leads you 1-0.")
	if shown := succeeds(t, a.Guest().Run("player ann --json")); strings.Contains(shown, "SHA256") {
		t.Errorf("a profile has a fingerprint: %s", shown)
	}
	fails(t, ann.Run("player nobody"), 1, "No player has that name.")
}

func TestGoingToANoticeAndBack(t *testing.T) {
	a := start(t)
	ann, bob := a.named("ann"), a.named("bob")
	hosting, code := hostInLines(ann, "altars")
	hosting.Send("quit")
	hosting.Wait()
	solo := ann.Stream("pig")
	solo.Expect("You play")
	friend := bob.Stream("join --json " + code)
	solo.Expect("Notice: Your Altars table has started, with bob")
	solo.Send("go")
	solo.Expect("You play bob")
	friend.Send("say good luck")
	solo.Expect("bob says: good luck")
	solo.Send("back")
	solo.Expect("Pig, ")
}

func TestANewcomerAtTheMenuHearsOfAChallenge(t *testing.T) {
	a := start(t)
	newcomer := a.Player("new")
	menu := newcomer.Stream("")
	menu.Expect("Choose a number")
	a.named("ann").Stream("challenge " + profileOf(newcomer).Name + " pig --json")
	menu.Expect("Notice: ann challenges you to Pig")
	menu.Send("go")
	menu.Expect("You play ann")
}
