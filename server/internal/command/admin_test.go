package command_test

import (
	"testing"
	"time"

	"arcade.example/arcade/internal/hall/admin"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestOnlyAdminsRunAnyAdminCommand(t *testing.T) {
	a := start(t)
	var help struct{ Commands []struct{ Usage string } }
	root := a.Player("root")
	root.JSON("admin --help --json", &help)
	for _, client := range []*arcadetest.Client{a.Player("ann"), a.Guest()} {
		for _, command := range help.Commands {
			fails(t, client.Run(command.Usage), 1, "admins")
		}
	}
	succeeds(t, root.Run("admin audit --json"), `{"entries":[]}`)
	fails(t, root.Run("admin"), 2, "admin --help")
	fails(t, root.Run("admin reboot"), 2, "Unknown admin command")
	fails(t, root.Run("admin ban ann --for ever"), 2, "length of time")
	fails(t, root.Run("admin ban-address somewhere"), 2, "An address looks like")
	fails(t, root.Run("admin announce '\x1b[2J'"), 2, "printable")
	fails(t, root.Run("admin kick nobody"), 1, "No player")
}

func TestAKickEndsAGameWithItsReason(t *testing.T) {
	a := start(t)
	root, ann := a.Player("root"), a.named("ann")
	game := ann.Stream("pig --json")
	game.Decision()
	shows(t, succeeds(t, root.Run("admin online"), "2 online, in 2 sessions."), "ann ", "127.0.0.1", arcadetest.Fingerprint("ann"))
	succeeds(t, root.Run("admin online --json"), `{"online":2,"people":2,"visits":[{`)
	succeeds(t, root.Run(`admin announce Back in 5 minutes, it\'s true`))
	testkit.Want(t, "the announcement", game.Next().Raw, `{"type":"announcement","message":"Back in 5 minutes, it's true"}`)
	succeeds(t, root.Run(`admin kick ann --reason "too loud"`))
	testkit.Want(t, "the last line", game.Next().Code, "kicked")
	fails(t, game.Wait(), 1, "too loud")
	succeeds(t, a.Player("ann").Run("me"))
}

func TestBansHoldUntilTheyEndOrAreLifted(t *testing.T) {
	a := start(t)
	root := a.Player("root")
	a.named("ann")
	succeeds(t, root.Run("admin ban ann --reason spam --for 2d"))
	fails(t, a.Player("ann").Run("me"), 1, "spam")
	succeeds(t, a.Player("bob").Run("me"))
	succeeds(t, root.Run("admin bans"), "player", "ann", "spam")
	succeeds(t, root.Run("admin players AN"), "ann", "banned", arcadetest.Fingerprint("ann"))
	a.clock.Advance(48 * time.Hour)
	succeeds(t, a.Player("ann").Run("me"))

	succeeds(t, root.Run("admin ban --json "+arcadetest.Fingerprint("ann")), `{"ok":true}`)
	succeeds(t, root.Run("admin unban ann"))
	succeeds(t, root.Run("admin ban-address 127.0.0.0/24 --reason flood"))
	fails(t, a.Guest().Run("me"), 1, "flood")
	succeeds(t, root.Run("admin bans"), "127.0.0.0/24", "never")
	succeeds(t, root.Run("admin unban-address 127.0.0.0/24"))
	succeeds(t, a.Player("ann").Run("me"))
	succeeds(t, root.Run("admin bans --json"), `{"bans":[]}`)
	succeeds(t, root.Run("admin audit"), arcadetest.Fingerprint("root"), "ban", "spam", "unban", "flood")
}

func TestAdminsRenameAndHidePlayers(t *testing.T) {
	a := start(t)
	root, ann := a.Player("root"), a.named("ann")
	succeeds(t, ann.RunInput("altars", "s\n"))
	succeeds(t, root.Run("admin rename ann anna"))
	succeeds(t, root.Run("admin hide anna"))
	succeeds(t, root.Run("scores altars"), "Nobody is on this board")
	succeeds(t, root.Run("admin players --json"), `{"players":[{`, `"name":"anna"`, `"hidden":true`)
	succeeds(t, root.Run("admin unhide anna"))
	succeeds(t, root.Run("scores altars"), "anna")
	var status admin.ArcadeStatus
	root.JSON("admin status --json", &status)
	testkit.Want(t, "totals", status.Totals, admin.Totals{Players: 1, Matches: 1})
	succeeds(t, root.Run("admin status"), "Players: 1", "Matches: 1")
}
