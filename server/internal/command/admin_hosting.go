package command

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"arcade.example/arcade/internal/face/page"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/admin"
)

// hostingOptions holds the flags of hostingCommands.
type hostingOptions struct {
	clear, reset bool
	since        string
}

func hostingCommands() []spec {
	return []spec{
		{name: "admin invite", args: "[NAME...]", summary: "Get a line that lets one new key into a private arcade", flags: inviteFlags, run: (*call).adminInvite},
		{name: "admin invites", summary: "List the open and the used invitations", flags: limitFlag, run: (*call).adminInvites},
		{name: "admin uninvite", args: "WHICH...", summary: "Revoke an invitation, by its id, code or name; a key that used it is shut out",
			run: adminAction("Revoked.", func(c *call) error { return c.admin.Uninvite(strings.Join(c.args, " ")) })},
		{name: "admin export", args: "players|matches", summary: "Write everybody's results, for a spreadsheet", flags: exportFlags, run: (*call).adminExport},
		{name: "admin season", args: "[NAME...]", summary: "Start fresh boards and keep the old ones, or list the seasons", run: (*call).adminSeason},
		{name: "admin motd", args: "[TEXT...]", summary: "Show or set the message of the day", flags: motdFlags, run: (*call).adminMOTD},
		{name: "admin prune", summary: "Delete old matches that only bots played, and keep their results", flags: pruneFlags, run: (*call).adminPrune},
	}
}

func inviteFlags(f *pflag.FlagSet, o *options) {
	f.Func("for", "the `TIME` within which it must be used, up to 90d (default 7d)", span(&o.length))
}

func motdFlags(f *pflag.FlagSet, o *options) {
	f.BoolVar(&o.hosting.clear, "clear", false, "show no message")
	f.BoolVar(&o.hosting.reset, "reset", false, "go back to the message in the server's settings")
}

func pruneFlags(f *pflag.FlagSet, o *options) {
	f.Func("older-than", "delete those that ended over this `TIME` ago, such as 30d (default: the server's keep-bot-matches)", span(&o.length))
}

func (c *call) adminInvite() error {
	invite, code, err := c.admin.Invite(strings.Join(c.args, " "), c.length)
	if err != nil {
		return err
	}
	line := "ssh " + code + "@" + c.Visit.Arcade().Address
	return c.answer(struct {
		Code string `json:"code"`
		Line string `json:"line"`
		admin.Invite
	}{code, line, invite}, fmt.Sprintf("Send this line to %s:\n  %s\nIt lets in the first new key to use it before %s UTC, for good. To take it back: admin uninvite %s",
		cmp.Or(invite.Name, "your friend"), line, date(invite.Expires), invite.ID))
}

func (c *call) adminInvites() error {
	invites, err := c.admin.Invites(cmp.Or(c.limit, fault.MaxRows))
	if err != nil {
		return err
	}
	var rows [][]string
	for _, invite := range invites {
		state := "open until " + date(invite.Expires)
		if invite.Fingerprint != "" {
			state = "used " + date(invite.Used)
		}
		rows = append(rows, []string{invite.ID, invite.Name, state, invite.Fingerprint})
	}
	return c.answer(jsonList("invites", invites), page.Grid("No invitation is open or used.", []string{"Id", "Name", "State (UTC)", "Key"}, rows))
}

func (c *call) adminSeason() error {
	// A season cannot be undone, and nobody means to call one "list".
	if name := strings.Join(c.args, " "); len(c.args) > 0 && name != "list" {
		season, err := c.admin.StartSeason(name)
		if err != nil {
			return err
		}
		return c.answer(season, season.Name+" has begun. For its boards, run scores GAME --period season.")
	}
	seasons, err := c.Visit.Boards.Seasons()
	if err != nil {
		return err
	}
	var rows [][]string
	for _, season := range seasons {
		rows = append(rows, []string{season.Name, date(season.Started)})
	}
	return c.answer(jsonList("seasons", seasons), page.Grid("No season has begun. Start one with admin season NAME.", []string{"Season", "Since (UTC)"}, rows))
}

func (c *call) adminMOTD() (err error) {
	switch given := len(c.args) > 0; {
	case given && c.hosting.clear, c.hosting.reset && (given || c.hosting.clear):
		return usage("Give only one of a text, --clear and --reset.")
	case c.hosting.reset:
		err = c.admin.ResetMOTD()
	case given || c.hosting.clear:
		err = c.admin.SetMOTD(strings.Join(c.args, " "))
	}
	if err != nil {
		return err
	}
	motd, sentence := c.Visit.Arcade().MOTD, "There is no message of the day."
	if motd != "" {
		sentence = "The message of the day is: " + motd
	}
	return c.answer(struct {
		MOTD string `json:"motd"`
	}{motd}, sentence)
}

func (c *call) adminPrune() error {
	powers, err := c.Visit.Admin()
	if err != nil {
		return err
	}
	pruned, before, err := powers.Prune(c.length)
	if err != nil {
		return err
	}
	sentence := fmt.Sprintf("Deleted %s that only bots played, from before %s UTC.", words.Count(pruned, "match", "matches"), date(before))
	if before.IsZero() {
		sentence = "Nothing was deleted: the server has no keep-bot-matches. Give an age, as in admin prune --older-than 30d."
	}
	return c.answer(struct {
		Pruned int       `json:"pruned"`
		Before time.Time `json:"before,omitzero"`
	}{pruned, before}, sentence)
}
