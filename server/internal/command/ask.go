package command

import (
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/server/internal/command/console"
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
			return console.Line{}, errLeft
		}
		if err := c.Wait(c.Visit.Notices(), nil); err != nil {
			return console.Line{}, err
		}
	}
}

// countBadLine notes a line that achieved nothing, and fails at the limit.
func (s *session) countBadLine() error {
	if s.badLines++; s.badLines >= maxBadLines {
		return errBadLines
	}
	return nil
}

func lineTooLong(code hall.Code) error { return refuse(code, "A line is at most %d bytes.", maxLine) }

// message is a line of JSON that only has something to say.
type message struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

func (c *call) passOnAnnouncements() {
	for _, text := range c.Visit.Announcements() {
		c.tell("announcement", "Announcement: ", text)
	}
}

// tell says something that is no part of a result. label leads it in line mode.
func (c *call) tell(kind, label, text string) {
	if c.json {
		c.emit(message{kind, text})
	} else {
		c.Say(label + text)
	}
}

// yesOrNo asks until it is answered.
func (c *call) yesOrNo(question string, meanwhile func()) (bool, error) {
	for {
		if c.json {
			c.emit(message{"confirm", question})
		} else {
			c.Prompt(question + " [y/n]")
		}
		line, err := c.readLine(meanwhile)
		if err != nil {
			return false, err
		}
		if yes, understood := c.readAnswer(line.Text); understood {
			c.badLines = 0
			return yes, nil
		}
		if err := c.wrongKeyboard(line.Text); err != nil {
			c.complain(err)
		}
		if err := c.countBadLine(); err != nil {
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
	if yes || limitHit(err) != "" {
		return err
	}
	return refuse(notConfirmed, "Nothing was changed. To go ahead, answer y or add --yes.")
}
