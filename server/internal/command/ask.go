package command

import (
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/tty/console"
)

// listener is what goes on while a question waits for its answer.
type listener struct {
	// open is the code of the table that the question is about, if any.
	open string
	// meanwhile, which may be nil, runs at each notice.
	meanwhile func()
	// aside, which may be nil, returns what a line does that is no answer, or else nil.
	aside func(line string) func() error
}

// readLine waits for a line, and passes on the news until it comes.
func (c *call) readLine(l listener) (console.Line, error) {
	defer c.Prompt("")
	for {
		c.passOnAnnouncements()
		if l.meanwhile != nil {
			l.meanwhile()
		}
		due := c.sayNews(l.open)
		switch {
		case len(c.Lines()) > 0:
			return c.Take(0), c.Flush()
		case c.Drained():
			return console.Line{}, protocol.ErrInputEnded
		}
		if err := c.Await(due); err != nil {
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
	case kind == protocol.ClockLow:
		c.Say(text + c.bell())
	default:
		c.Say(text)
	}
}

// yesOrNo asks until it is answered.
func (c *call) yesOrNo(question string, l listener) (bool, error) {
	for {
		if c.json {
			c.EmitMessage(protocol.Confirm, question)
		} else {
			c.Prompt(question + " [y/n]")
		}
		line, err := c.readLine(l)
		if err != nil {
			return false, err
		}
		if yes, understood := c.readAnswer(line.Text); understood {
			c.ForgetBadLines()
			return yes, nil
		}
		if l.aside == nil || l.aside(line.Text) == nil {
			if !c.hintAtKeyboard(line.Text) && !c.json {
				c.Say("Type y or n.")
			}
		} else if err := l.aside(line.Text)(); err == nil {
			continue
		} else if fault.CodeOf(err) == "" {
			return false, err
		} else {
			c.complain(err)
		}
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
	yes, err := c.yesOrNo(question, listener{})
	if yes || protocol.LimitHit(err) != "" {
		return err
	}
	return refuse(notConfirmed, "Nothing was changed. To go ahead, answer y or add --yes.")
}
