package command

import (
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/page"
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/table"
)

// nameArg is a name that may have been typed with its spaces and no quotes.
func (c *call) nameArg() string { return strings.Join(c.args, " ") }

func (c *call) player() error {
	p, err := c.Visit.People.Profile(c.nameArg())
	if err != nil {
		return err
	}
	if c.json {
		c.Emit(p)
		return nil
	}
	c.Say(page.Player(c.catalog(), p, c.Visit.Now()).String())
	switch name := asArgument(p.Name); {
	case p.Blocked:
		c.Say("You have blocked them. To undo that: unblock " + name)
	case !p.You && !p.Guest:
		c.Sayf("To play them: challenge %s %s", name, c.catalog().Games()[0].Info().Name)
	}
	return nil
}

// asArgument writes a name as split would read it.
func asArgument(name string) string {
	if strings.ContainsAny(name, `'"`) {
		return `"` + strings.ReplaceAll(name, `"`, `\"`) + `"`
	}
	return name
}

// challenge takes the game last, so that a name may have spaces.
func (c *call) challenge() error {
	last := len(c.args) - 1
	name := strings.Join(c.args[:last], " ")
	c.args = c.args[last:]
	return withGame(func(c *call, game engine.Game) error {
		c.options.table.Game = game
		return c.play(c.openTable(func() (*table.Handle, error) { return c.Visit.Tables.Challenge(name, c.options.table) }))
	})(c)
}

// openTable is for a table whose code a program is told first.
func (c *call) openTable(open func() (*table.Handle, error)) opener {
	return func() (protocol.Match, error) {
		handle, err := open()
		if err == nil && c.json {
			c.EmitTable(handle.View())
		}
		return protocol.Match{Handle: handle, FromStart: true}, err
	}
}

func (c *call) block() error {
	if len(c.args) == 0 {
		return c.listBlocks()
	}
	name, err := c.Visit.People.Block(c.nameArg())
	if err != nil {
		return err
	}
	return c.answer(done{true}, words.Blocked(name))
}

func (c *call) listBlocks() error {
	blocks, err := c.Visit.Account.Blocks()
	if err != nil {
		return err
	}
	sentence := "You have blocked nobody."
	var names []string
	for _, block := range blocks {
		names = append(names, block.Name)
	}
	if len(names) > 0 {
		sentence = "You have blocked " + words.List(names, "and") + "."
	}
	return c.answer(struct {
		Blocked []account.Block `json:"blocked"`
	}{orEmpty(blocks)}, sentence)
}

func (c *call) unblock() error {
	name, err := c.Visit.Account.Unblock(c.nameArg())
	if err != nil {
		return err
	}
	return c.answer(done{true}, name+" is not blocked.")
}
