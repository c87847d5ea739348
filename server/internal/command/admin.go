package command

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
)

// adminCommands run only once dispatch has passed the hall's check. WHO is a
// player's name or one of their fingerprints.
func adminCommands() []spec {
	return []spec{
		{"admin players", "[TEXT]", "List players, or find them by name or key", limitFlag, (*call).adminPlayers},
		{"admin online", "", "List who is connected", limitFlag, (*call).adminOnline},
		{"admin kick", "WHO", "Disconnect a player or a guest", reasonFlag,
			order("Kicked.", func(c *call) error { return c.admin.Kick(c.args[0], c.reason) })},
		{"admin ban", "WHO", "Keep all of a player's keys out", banFlags,
			order("Banned.", func(c *call) error { return c.admin.Ban(c.args[0], c.reason, c.length) })},
		{"admin unban", "WHO", "Let a player back in", nil,
			order("Unbanned.", func(c *call) error { return c.admin.Unban(c.args[0]) })},
		{"admin ban-address", "ADDRESS", "Keep an address or a range out", banFlags,
			order("Banned.", func(c *call) error { return c.admin.BanAddress(c.args[0], c.reason, c.length) })},
		{"admin unban-address", "ADDRESS", "Let an address or a range back in", nil,
			order("Unbanned.", func(c *call) error { return c.admin.UnbanAddress(c.args[0]) })},
		{"admin bans", "", "List the bans in force", nil, (*call).adminBans},
		{"admin rename", "WHO NEW...", "Change a player's name", nil,
			order("Renamed.", func(c *call) error { return c.admin.Rename(c.args[0], strings.Join(c.args[1:], " ")) })},
		{"admin hide", "WHO", "Take a player off the boards", nil,
			order("Off the boards.", func(c *call) error { return c.admin.Hide(c.args[0], true) })},
		{"admin unhide", "WHO", "Put a player back on the boards", nil,
			order("Back on the boards.", func(c *call) error { return c.admin.Hide(c.args[0], false) })},
		{"admin announce", "TEXT...", "Tell everyone who is online", nil,
			order("Announced.", func(c *call) error { return c.admin.Announce(strings.Join(c.args, " ")) })},
		{"admin close", "CODE", "End a table, with no result for anyone", nil,
			order("Closed.", func(c *call) error { return c.admin.CloseTable(c.args[0]) })},
		{"admin status", "", "Show the arcade in figures", nil, (*call).adminStatus},
		{"admin audit", "", "List what admins have done", limitFlag, (*call).adminAudit},
	}
}

// order is an admin command that changes something and has nothing to list.
func order(confirmation string, give func(*call) error) func(*call) error {
	return func(c *call) error {
		if err := give(c); err != nil {
			return err
		}
		return c.answer(done{true}, confirmation)
	}
}

func (c *call) adminPlayers() error {
	players, err := c.admin.Players(strings.Join(c.args, " "), cmp.Or(c.limit, hall.MaxRows))
	if err != nil {
		return err
	}
	if c.json {
		c.emit(struct {
			Players []hall.PlayerInfo `json:"players"`
		}{orEmpty(players)})
		return nil
	}
	var rows [][]string
	for _, p := range players {
		var marks []string
		if p.Banned {
			marks = append(marks, "banned")
		}
		if p.Hidden {
			marks = append(marks, "hidden")
		}
		rows = append(rows, []string{p.Name, date(p.Created), strings.Join(marks, ", "), strings.Join(p.Fingerprints, " ")})
	}
	c.table("No player was found.", []string{"Name", "Since (UTC)", "State", "Keys"}, rows)
	return nil
}

func (c *call) adminOnline() error {
	visits, total, err := c.admin.Online(cmp.Or(c.limit, hall.MaxRows))
	if err != nil {
		return err
	}
	if c.json {
		c.emit(struct {
			Online int             `json:"online"`
			People int             `json:"people"`
			Visits []hall.Presence `json:"visits"`
		}{total, c.Visit.Online(), orEmpty(visits)})
		return nil
	}
	var rows [][]string
	for _, v := range visits {
		rows = append(rows, []string{v.Name, v.Address, words.Span(c.Visit.Now().Sub(v.Since)), cmp.Or(v.Fingerprint, "guest"), v.Match})
	}
	c.Sayf("%d online, in %s.", c.Visit.Online(), words.Count(total, "session", "sessions"))
	c.table("", []string{"Name", "Address", "For", "Key", "Match"}, rows)
	return nil
}

func (c *call) adminBans() error {
	bans, err := c.admin.Bans()
	if err != nil {
		return err
	}
	if c.json {
		c.emit(struct {
			Bans []hall.Ban `json:"bans"`
		}{orEmpty(bans)})
		return nil
	}
	var rows [][]string
	for _, ban := range bans {
		until := "never"
		if !ban.Until.IsZero() {
			until = date(ban.Until)
		}
		rows = append(rows, []string{string(ban.Kind), cmp.Or(ban.Name, ban.Target), date(ban.Created), until, ban.Reason})
	}
	c.table("Nobody is banned.", []string{"Kind", "Who", "Since (UTC)", "Ends", "Reason"}, rows)
	return nil
}

func (c *call) adminStatus() error {
	s, err := c.admin.Status()
	if err != nil {
		return err
	}
	return c.answer(s, fmt.Sprintf("Players: %d\nMatches: %d, with %d open on this node\nOnline: %d\nSessions: %d, with %d on this node\nBans: %d\nThis node has been up for %s.",
		s.Players, s.Matches, s.OpenMatches, s.People, s.Online, s.OnlineHere, s.Bans, words.Span(time.Duration(s.UptimeSeconds)*time.Second)))
}

func (c *call) adminAudit() error {
	entries, err := c.admin.Audit(cmp.Or(c.limit, hall.MaxRows))
	if err != nil {
		return err
	}
	if c.json {
		c.emit(struct {
			Entries []hall.AuditEntry `json:"entries"`
		}{orEmpty(entries)})
		return nil
	}
	var rows [][]string
	for _, e := range entries {
		rows = append(rows, []string{date(e.At), e.Admin, e.Action, cmp.Or(e.Name, e.Target), e.Detail})
	}
	c.table("No admin has done anything yet.", []string{"When (UTC)", "Admin", "Action", "Who", "Detail"}, rows)
	return nil
}
