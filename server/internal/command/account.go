package command

import (
	"cmp"
	"fmt"
	"strings"

	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
)

func (c *call) me() error {
	profile, err := c.Visit.Boards.Profile()
	if err != nil {
		return err
	}
	record, err := c.Visit.Progress.Record()
	if err != nil {
		return err
	}
	badges := progress.Earned(progress.Badges(c.catalog(), record))
	if c.json {
		c.Emit(struct {
			ranking.Profile
			Badges []progress.Badge `json:"badges"`
		}{profile, badges})
		return nil
	}
	c.Say("Name: " + profile.Name)
	if profile.Guest {
		c.Say(words.GuestNotice)
	} else {
		c.Say("Key: " + profile.Fingerprint)
		c.Say("To use another key: ssh -i FILE -o IdentitiesOnly=yes " + c.Visit.Arcade().Address)
	}
	for _, game := range c.catalog().Games() {
		c.Say("\n" + words.Results(game.Info(), profile.Games[game.Info().Name]))
	}
	c.Sayf("\nBadges: %s. For those to come, your streaks and your bests, run progress.", cmp.Or(words.BadgeTitles(badges), "none yet"))
	return nil
}

type named struct {
	Name string `json:"name"`
}

func (c *call) rename() error {
	if err := c.Visit.Account.Rename(strings.Join(c.args, " ")); err != nil {
		return err
	}
	return c.answer(named{c.Visit.Account.Name()}, "You are now "+c.Visit.Account.Name()+".")
}

func (c *call) link() error {
	if len(c.args) == 1 {
		return c.enterLink(c.args[0])
	}
	link, err := c.Visit.Account.Link()
	if err != nil {
		return err
	}
	return c.answer(link, fmt.Sprintf("From your other key, within %s, run:\n  ssh %s link %s\nIt works once. Whoever enters it can play as you, so give it to nobody else.",
		words.Span(account.LinkLife), c.Visit.Arcade().Address, link.Code))
}

func (c *call) enterLink(code string) error {
	preview, err := c.Visit.Account.PreviewLink(code)
	if err != nil {
		return err
	}
	if err := c.confirm(words.Link(preview)); err != nil {
		return err
	}
	if err := c.Visit.Account.ConfirmLink(code); err != nil {
		return err
	}
	return c.answer(named{c.Visit.Account.Name()}, "Linked. This key now plays as "+c.Visit.Account.Name()+".")
}

func (c *call) keys() error {
	keys, err := c.Visit.Account.Keys()
	if err != nil {
		return err
	}
	type listedKey struct {
		account.Key
		Current bool `json:"current"`
	}
	var listed []listedKey
	var lines []string
	for _, key := range keys {
		line, current := key.Fingerprint+"  added "+date(key.Added), key.Fingerprint == c.Visit.Account.Fingerprint
		if current {
			line += "  (in use)"
		}
		listed, lines = append(listed, listedKey{key, current}), append(lines, line)
	}
	return c.answer(struct {
		Keys []listedKey `json:"keys"`
	}{orEmpty(listed)}, strings.Join(lines, "\n"))
}

func (c *call) unlink() error {
	if err := c.Visit.Account.Unlink(c.args[0]); err != nil {
		return err
	}
	return c.answer(done{true}, "Unlinked. That key is now a newcomer's. "+words.MarksStay)
}

func (c *call) deleteMe() error {
	if err := c.Visit.Account.Player().CheckUnlisted(); err != nil {
		return err
	}
	keys, err := c.Visit.Account.Keys()
	if err != nil {
		return err
	}
	err = c.confirm(fmt.Sprintf("This deletes %s for good: %s, every result and rating, and every match with no other player in it. Your unfinished tables are resigned. Opponents keep their matches, without your name. %s Run export first for a copy.",
		c.Visit.Account.Name(), words.Count(len(keys), "key", "keys"), words.MarksStay))
	if err != nil {
		return err
	}
	if err := c.Visit.Account.Delete(); err != nil {
		return err
	}
	return c.answer(done{true}, "Deleted. Thank you for playing.")
}
