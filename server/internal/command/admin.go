package command

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"arcade.example/arcade/internal/face/page"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/presence"
)

// adminCommands run only once dispatch has passed the hall's check. WHO is a
// player's name or one of their fingerprints.
func adminCommands() []spec {
	return append([]spec{
		{name: "admin players", args: "[TEXT]", summary: "List players, or find them by name or key", flags: limitFlag, run: (*call).adminPlayers},
		{name: "admin online", summary: "List who is connected", flags: limitFlag, run: (*call).adminOnline},
		{name: "admin kick", args: "WHO", summary: "Disconnect a player or a guest", flags: reasonFlag,
			run: adminAction("Kicked.", func(c *call) error { return c.admin.Kick(c.args[0], c.reason) })},
		{name: "admin ban", args: "WHO", summary: "Keep all of a player's keys out", flags: banFlags,
			run: adminAction("Banned.", func(c *call) error { return c.admin.Ban(c.args[0], c.reason, c.length) })},
		{name: "admin unban", args: "WHO", summary: "Let a player back in",
			run: adminAction("Unbanned.", func(c *call) error { return c.admin.Unban(c.args[0]) })},
		{name: "admin ban-address", args: "ADDRESS", summary: "Keep an address or a range out", flags: banFlags,
			run: adminAction("Banned.", func(c *call) error { return c.admin.BanAddress(c.args[0], c.reason, c.length) })},
		{name: "admin unban-address", args: "ADDRESS", summary: "Let an address or a range back in",
			run: adminAction("Unbanned.", func(c *call) error { return c.admin.UnbanAddress(c.args[0]) })},
		{name: "admin mute", args: "WHO", summary: "Keep a player from chatting, and erase what they said", flags: muteFlags,
			run: adminAction("Muted.", func(c *call) error { return c.admin.Mute(c.args[0], c.reason, c.length) })},
		{name: "admin unmute", args: "WHO", summary: "Let a player chat again",
			run: adminAction("Unmuted.", func(c *call) error { return c.admin.Unmute(c.args[0]) })},
		{name: "admin bans", summary: "List the bans in force", run: (*call).adminBans},
		{name: "admin rename", args: "WHO NEW...", summary: "Change a player's name",
			run: adminAction("Renamed.", func(c *call) error { return c.admin.Rename(c.args[0], strings.Join(c.args[1:], " ")) })},
		{name: "admin merge", args: "WHO INTO", summary: "Make one player, with their keys and results, part of another", flags: yesFlag, run: (*call).adminMerge},
		{name: "admin delete", args: "WHO...", summary: "Delete a player and their results, and free their name", flags: yesFlag, run: (*call).adminDelete},
		{name: "admin hide", args: "WHO", summary: "Take a player off the boards",
			run: adminAction("Off the boards.", func(c *call) error { return c.admin.Hide(c.args[0], true) })},
		{name: "admin unhide", args: "WHO", summary: "Put a player back on the boards",
			run: adminAction("Back on the boards.", func(c *call) error { return c.admin.Hide(c.args[0], false) })},
		{name: "admin announce", args: "TEXT...", summary: "Tell everyone who is online",
			run: adminAction("Announced.", func(c *call) error { return c.admin.Announce(strings.Join(c.args, " ")) })},
		{name: "admin close", args: "CODE", summary: "End a table, with no result for anyone",
			run: adminAction("Closed.", func(c *call) error { return c.admin.CloseTable(c.args[0]) })},
		{name: "admin status", summary: "Show the arcade in figures", run: (*call).adminStatus},
		{name: "admin audit", summary: "List what admins have done", flags: limitFlag, run: (*call).adminAudit},
	}, hostingCommands()...)
}

// adminAction is an admin command that changes something and has nothing to list.
func adminAction(confirmation string, give func(*call) error) func(*call) error {
	return func(c *call) error {
		if err := give(c); err != nil {
			return err
		}
		return c.answer(done{true}, confirmation)
	}
}

func (c *call) adminPlayers() error {
	players, err := c.admin.Players(strings.Join(c.args, " "), cmp.Or(c.limit, fault.MaxRows))
	if err != nil {
		return err
	}
	var rows [][]string
	for _, p := range players {
		var marks []string
		if p.Banned {
			marks = append(marks, "banned")
		}
		if p.CheckUnmuted(c.Visit.Now()) != nil {
			marks = append(marks, "muted")
		}
		if p.Roster == account.Listed {
			marks = append(marks, "roster")
		}
		if p.Hidden {
			marks = append(marks, "hidden")
		}
		rows = append(rows, []string{p.Name, date(p.Created), strings.Join(marks, ", "), strings.Join(p.Fingerprints, " ")})
	}
	return c.answer(jsonList("players", players), page.Grid("No player was found.", []string{"Name", "Since (UTC)", "State", "Keys"}, rows))
}

func (c *call) adminOnline() error {
	visits, total, err := c.admin.Online(cmp.Or(c.limit, fault.MaxRows))
	if err != nil {
		return err
	}
	if c.json {
		c.Emit(struct {
			Online int                 `json:"online"`
			People int                 `json:"people"`
			Visits []presence.Presence `json:"visits"`
		}{total.Visits, total.People, orEmpty(visits)})
		return nil
	}
	var rows [][]string
	for _, v := range visits {
		rows = append(rows, []string{v.Name, v.Address, words.Span(c.Visit.Now().Sub(v.Since)), cmp.Or(v.Fingerprint, "guest"), v.Match})
	}
	c.Sayf("%d online, in %s.", total.People, words.Count(total.Visits, "session", "sessions"))
	c.Say(page.Grid("", []string{"Name", "Address", "For", "Key", "Match"}, rows))
	return nil
}

func (c *call) adminBans() error {
	bans, err := c.admin.Bans()
	if err != nil {
		return err
	}
	var rows [][]string
	for _, ban := range bans {
		until := "never"
		if !ban.Until.IsZero() {
			until = date(ban.Until)
		}
		rows = append(rows, []string{string(ban.Kind), cmp.Or(ban.Name, ban.Target), date(ban.Created), until, ban.Reason})
	}
	return c.answer(jsonList("bans", bans), page.Grid("Nobody is banned.", []string{"Kind", "Who", "Since (UTC)", "Ends", "Reason"}, rows))
}

func (c *call) adminStatus() error {
	s, err := c.admin.Status()
	if err != nil {
		return err
	}
	return c.answer(s, fmt.Sprintf("Players: %d\nMatches: %d, with %d open on this node\nOnline: %d\nSessions: %d, with %d on this node\nBans: %d\nDatabase: %.1f MiB\nThis node has been up for %s.",
		s.Players, s.Matches, s.OpenMatches, s.People, s.Online, s.OnlineHere, s.Bans, float64(s.DatabaseBytes)/(1<<20), words.Span(time.Duration(s.UptimeSeconds)*time.Second)))
}

func (c *call) adminAudit() error {
	entries, err := c.admin.Audit(cmp.Or(c.limit, fault.MaxRows))
	if err != nil {
		return err
	}
	var rows [][]string
	for _, e := range entries {
		rows = append(rows, []string{date(e.At), e.AdminName, e.Admin, e.Action, cmp.Or(e.Name, e.Target), e.Detail})
	}
	return c.answer(jsonList("entries", entries), page.Grid("No admin has done anything yet.", []string{"When (UTC)", "Admin", "Key", "Action", "Who", "Detail"}, rows))
}
