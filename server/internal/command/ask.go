package command

import (
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/tty/console"
)

// listener says what goes on while a question waits for its answer.
type listener struct {
	// lobbyChat passes on what is said in the lobby.
	lobbyChat bool
	// finished, which may be nil, is the match that the question follows, and code is its table's.
	finished *table.Handle
	code     string
	// rematch passes on that table's chat, and its players' answers. rematchNews is the last that was said of those.
	rematch     bool
	rematchNews string
}

// readLine waits for a line, and passes on the news until it comes.
func (c *call) readLine(l *listener) (console.Line, error) {
	defer c.Prompt("")
	for {
		c.passOnAnnouncements()
		if l.lobbyChat && c.lobbyTalk != nil {
			c.sayLines(c.lobbyTalk.News()...)
		}
		if l.rematch {
			c.sayRematchNews(l)
		}
		due := c.sayNews(l.code)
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
		c.Tell(protocol.Announcement, text)
	}
}

// Tell says something that is no part of a result.
func (c *call) Tell(kind protocol.Kind, text string) {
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
func (c *call) yesOrNo(question string, l *listener) (bool, error) {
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
		if aside := c.asideAfter(l.finished, line.Text); aside != nil {
			err := aside()
			if err == nil {
				continue
			}
			if fault.CodeOf(err) == "" {
				return false, err
			}
			c.Complain(err)
		} else if !c.hintAtKeyboard(line.Text) && !c.json {
			c.Say("Type y or n.")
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
	yes, err := c.yesOrNo(question, &listener{})
	if yes || protocol.LimitHit(err) != "" {
		return err
	}
	return fault.Refuse(notConfirmed, "Nothing was changed. To go ahead, answer y or add --yes.")
}
