package command

import (
	"arcade.example/arcade/internal/console"
	"arcade.example/arcade/internal/protocol"
)

// readLine waits for a line. meanwhile, which may be nil, runs at each notice.
func (c *call) readLine(meanwhile func()) (console.Line, error) {
	defer c.Prompt("")
	for {
		c.passOnAnnouncements()
		if meanwhile != nil {
			meanwhile()
		}
		switch {
		case len(c.Lines()) > 0:
			return c.Take(0), c.Flush()
		case c.Drained():
			return console.Line{}, protocol.ErrInputEnded
		}
		if err := c.Wait(c.Visit.Notices(), nil); err != nil {
			return console.Line{}, err
		}
	}
}

func (c *call) passOnAnnouncements() {
	for _, text := range c.Visit.Announcements() {
		c.tell(protocol.Announcement, text)
	}
}

// tell says something that is no part of a result.
func (c *call) tell(kind protocol.Kind, text string) {
	switch {
	case c.json:
		c.EmitMessage(kind, text)
	case kind == protocol.Announcement:
		c.Say("Announcement: " + text)
	default:
		c.Say(text)
	}
}

// yesOrNo asks until it is answered.
func (c *call) yesOrNo(question string, meanwhile func()) (bool, error) {
	for {
		if c.json {
			c.EmitMessage(protocol.Confirm, question)
		} else {
			c.Prompt(question + " [y/n]")
		}
		line, err := c.readLine(meanwhile)
		if err != nil {
			return false, err
		}
		if yes, understood := c.readAnswer(line.Text); understood {
			c.ForgetBadLines()
			return yes, nil
		}
		c.hintAtKeyboard(line.Text)
		if err := c.CountBadLine(); err != nil {
			return false, err
		}
	}
}

// confirm says what will happen and asks, unless --yes was given. Anything
// short of a yes is an error.
func (c *call) confirm(consequence string) error {
	if c.yes {
		return nil
	}
	question := "Go ahead?"
	if c.json {
		question = consequence + " " + question
	} else {
		c.Say(consequence)
	}
	yes, err := c.yesOrNo(question, nil)
	if yes || protocol.LimitHit(err) != "" {
		return err
	}
	return refuse(notConfirmed, "Nothing was changed. To go ahead, answer y or add --yes.")
}
