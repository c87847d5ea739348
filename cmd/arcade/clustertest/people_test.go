package clustertest

import (
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/internal/testkit/pgtest"
)

// friends is ann on one node and bob on another, under one fake clock.
type friends struct {
	east, west *arcadetest.Arcade
	ann, bob   *arcadetest.Client
	clock      *clockwork.FakeClock
}

func TestPeopleOnTwoNodes(t *testing.T) {
	t.Parallel()
	database := pgtest.Start(t)
	for name, test := range map[string]func(*testing.T, friends){
		"chat":                       testChat,
		"a challenge":                testChallenge,
		"a no":                       testDecline,
		"chat of a node that's gone": testChatOutlivesItsNode,
	} {
		t.Run(name, func(t *testing.T) {
			f := friends{clock: clockwork.NewFakeClock()}
			options := arcadetest.Options{URL: database.NewDatabase(t), Admins: []string{"admin"}, Hall: func(c *hall.Config) {
				c.Clock, c.SteadyClock, c.Chat = f.clock, true, chat.On
			}}
			f.east, f.west = arcadetest.Start(t, options), arcadetest.Start(t, options)
			f.ann, f.bob = f.east.Player("ann"), f.west.Player("bob")
			mustRun(t, f.ann, "name ann")
			mustRun(t, f.bob, "name bob")
			test(t, f)
		})
	}
}

func mustRun(t *testing.T, client *arcadetest.Client, command string) string {
	t.Helper()
	got := client.Run(command)
	if got.Exit != 0 {
		t.Fatalf("%s: %+v", command, got)
	}
	return got.Stdout
}

func testChat(t *testing.T, f friends) {
	menu := f.bob.Stream("")
	menu.Send("chat")
	menu.Expect("Nobody has said anything lately.")
	mustRun(t, f.ann, "chat who's there?")
	menu.Expect("ann says: who's there?")

	mustRun(t, f.west.Player("admin"), "admin mute ann")
	testkit.Contains(t, f.ann.Run("chat hi --json").Stdout, `"code":"muted"`)
	testkit.Contains(t, mustRun(t, f.ann, "chat --json"), `"lines":[]`)
}

func testChallenge(t *testing.T, f friends) {
	menu := f.bob.Stream("")
	menu.Expect("Choose a number")
	ann := f.ann.Stream("challenge bob altars --json")
	menu.Expect("Notice: ann challenges you to Altars")
	menu.Send("go")
	ann.Until("state")
	menu.Send("say have fun")
	testkit.Contains(t, ann.Until("chat").Raw, `"name":"bob","text":"have fun"`)

	// A table counts only once both have moved.
	ann.Send("roll")
	menu.Send("roll")
	ann.Until("step")

	menu.Send("quit")
	menu.Expect("Choose a number")
	testkit.Contains(t, ann.Until("presence").Raw, `"away":true`)
	ann.Send("resign")
	testkit.Contains(t, ann.Until("over").Raw, `"head_to_head":{"played":1,"wins":0,"losses":1}`)
	menu.Expect("Notice: You won")

	// A link and a deletion move and delete rivals, blocks, letters and lines.
	mustRun(t, f.ann, "block bob")
	var link struct{ Code string }
	cat := f.east.Player("cat")
	mustRun(t, cat, "name cat")
	cat.JSON("link --json", &link)
	mustRun(t, f.bob, "link --yes "+link.Code)
	testkit.Contains(t, mustRun(t, f.ann, "player cat --json"), `"blocked":true`, `"losses":1}`)
	testkit.Contains(t, mustRun(t, cat, "export"), "have fun")
	mustRun(t, cat, "delete-me --yes")
	// The block stays with the keys, but the name has gone.
	blocked := mustRun(t, f.ann, "block --json")
	testkit.Want(t, "cat is named in "+blocked, strings.Contains(blocked, `"cat"`), false)
}

func testDecline(t *testing.T, f friends) {
	ann := f.ann.Stream("challenge bob pig --json")
	code := ann.Next().Code
	ann.Until("waiting")
	mustRun(t, f.bob, "decline "+code)
	testkit.Contains(t, ann.Until("declined").Raw, `"name":"bob"`)
}

func testChatOutlivesItsNode(t *testing.T, f friends) {
	mustRun(t, f.ann, "chat hi")
	f.east.Stop()
	testkit.Eventually(t, "the other node deletes the line", func() bool {
		f.clock.Advance(chat.Life + time.Minute)
		var answer struct{ Lines []chat.Line }
		f.bob.JSON("chat --json", &answer)
		return len(answer.Lines) == 0
	})
}
