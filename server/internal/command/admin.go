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
	return []spec{
		{name: "admin players", args: "[TEXT]", summary: "List players, or find them by name or key",
			flags: limitFlag, run: (*call).adminPlayers},
		{name: "admin online", summary: "List who is connected", flags: limitFlag, run: (*call).adminOnline},
		{name: "admin kick", args: "WHO", summary: "Disconnect a player or a guest", flags: reasonFlag, run: (*call).adminKick},
		{name: "admin ban", args: "WHO", summary: "Keep all of a player's keys out", flags: banFlags, run: (*call).adminBan},
		{name: "admin unban", args: "WHO", summary: "Let a player back in", run: (*call).adminUnban},
		{name: "admin ban-address", args: "ADDRESS", summary: "Keep an address or a range out",
			flags: banFlags, run: (*call).adminBanAddress},
		{name: "admin unban-address", args: "ADDRESS", summary: "Let an address or a range back in", run: (*call).adminUnbanAddress},
		{name: "admin mute", args: "WHO", summary: "Keep a player from chatting, and erase what they said",
			flags: muteFlags, run: (*call).adminMute},
		{name: "admin unmute", args: "WHO", summary: "Let a player chat again", run: (*call).adminUnmute},
		{name: "admin bans", summary: "List the bans in force", run: (*call).adminBans},
		{name: "admin rename", args: "WHO NEW...", summary: "Change a player's name", run: (*call).adminRename},
		{name: "admin merge", args: "WHO INTO", summary: "Make one player, with their keys and results, part of another",
			flags: yesFlag, run: (*call).adminMerge},
		{name: "admin delete", args: "WHO...", summary: "Delete a player and their results, and free their name",
			flags: yesFlag, run: (*call).adminDelete},
		{name: "admin hide", args: "WHO", summary: "Take a player off the boards", run: (*call).adminHide},
		{name: "admin unhide", args: "WHO", summary: "Put a player back on the boards", run: (*call).adminUnhide},
		{name: "admin announce", args: "TEXT...", summary: "Tell everyone who is online", run: (*call).adminAnnounce},
		{name: "admin close", args: "CODE", summary: "End a table, with no result for anyone", run: (*call).adminClose},
		{name: "admin status", summary: "Show the arcade in figures", run: (*call).adminStatus},
		{name: "admin audit", summary: "List what admins have done", flags: limitFlag, run: (*call).adminAudit},
		{name: "admin invite", args: "[NAME...]", summary: "Get a line that lets one new key into a private arcade",
			flags: inviteFlags, run: (*call).adminInvite},
		{name: "admin invites", summary: "List the open and the used invitations", flags: limitFlag, run: (*call).adminInvites},
		{name: "admin uninvite", args: "WHICH...", summary: "Revoke an invitation, by its id, code or name; a key that used it is shut out",
			run: (*call).adminUninvite},
		{name: "admin export", args: "players|matches", summary: "Write everybody's results, for a spreadsheet",
			flags: exportFlags, run: (*call).adminExport},
		{name: "admin season", args: "[NAME...]", summary: "Start fresh boards and keep the old ones, or list the seasons",
			run: (*call).adminSeason},
		{name: "admin motd", args: "[TEXT...]", summary: "Show or set the message of the day", flags: motdFlags, run: (*call).adminMOTD},
		{name: "admin prune", summary: "Delete old matches that only bots played, and keep their results",
			flags: pruneFlags, run: (*call).adminPrune},
	}
}

func (c *call) adminKick() error { return c.confirmed("Kicked.", c.admin.Kick(c.args[0], c.reason)) }

func (c *call) adminBan() error {
	return c.confirmed("Banned.", c.admin.Ban(c.args[0], c.reason, c.length))
}

func (c *call) adminUnban() error { return c.confirmed("Unbanned.", c.admin.Unban(c.args[0])) }

func (c *call) adminBanAddress() error {
	return c.confirmed("Banned.", c.admin.BanAddress(c.args[0], c.reason, c.length))
}

func (c *call) adminUnbanAddress() error {
	return c.confirmed("Unbanned.", c.admin.UnbanAddress(c.args[0]))
}

func (c *call) adminMute() error {
	return c.confirmed("Muted.", c.admin.Mute(c.args[0], c.reason, c.length))
}

func (c *call) adminUnmute() error { return c.confirmed("Unmuted.", c.admin.Unmute(c.args[0])) }

func (c *call) adminRename() error {
	return c.confirmed("Renamed.", c.admin.Rename(c.args[0], strings.Join(c.args[1:], " ")))
}

func (c *call) adminHide() error {
	return c.confirmed("Off the boards.", c.admin.Hide(c.args[0], true))
}

func (c *call) adminUnhide() error {
	return c.confirmed("Back on the boards.", c.admin.Hide(c.args[0], false))
}

func (c *call) adminAnnounce() error { return c.confirmed("Announced.", c.admin.Announce(c.text())) }

func (c *call) adminClose() error { return c.confirmed("Closed.", c.admin.CloseTable(c.args[0])) }

func (c *call) adminUninvite() error { return c.confirmed("Revoked.", c.admin.Uninvite(c.text())) }

func (c *call) adminPlayers() error {
	players, err := c.admin.Players(c.text(), cmp.Or(c.limit, fault.MaxRows))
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
	var rows [][]string
	for _, v := range visits {
		rows = append(rows, []string{v.Name, v.Address, words.Span(c.Visit.Now().Sub(v.Since)), cmp.Or(v.Fingerprint, "guest"), v.Match})
	}
	text := fmt.Sprintf("%d online, in %s.\n", total.People, words.Count(total.Visits, "session", "sessions"))
	return c.answer(struct {
		Online int                 `json:"online"`
		People int                 `json:"people"`
		Visits []presence.Presence `json:"visits"`
	}{total.Visits, total.People, orEmpty(visits)}, text+page.Grid("", []string{"Name", "Address", "For", "Key", "Match"}, rows))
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
	const format = "Players: %d\nMatches: %d, with %d open on this node\nOnline: %d\nSessions: %d, with %d on this node\n" +
		"Bans: %d\nDatabase: %.1f MiB\nThis node has been up for %s."
	return c.answer(s, fmt.Sprintf(format, s.Players, s.Matches, s.OpenMatches, s.People, s.Online, s.OnlineHere,
		s.Bans, float64(s.DatabaseBytes)/(1<<20), words.Span(time.Duration(s.UptimeSeconds)*time.Second)))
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
	return c.answer(jsonList("entries", entries),
		page.Grid("No admin has done anything yet.", []string{"When (UTC)", "Admin", "Key", "Action", "Who", "Detail"}, rows))
}
