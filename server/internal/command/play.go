package command

import (
	"errors"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/tty/console"
)

// opener opens a match.
type opener func() (protocol.Match, error)

func (c *call) solo(game engine.Game) error {
	if c.alone && c.level != "" {
		return usage("--alone has no computer to play, so it takes no --vs.")
	}
	if c.coach || c.level == engine.Perfect {
		if err := match.CheckSolved(game); err != nil {
			return err
		}
	}
	c.game = game
	return c.play(c.openSolo(c.level))
}

func (c *call) openSolo(level engine.Level) opener {
	return func() (protocol.Match, error) {
		handle, err := c.soloHandle(level)
		if err == nil && c.coach {
			if err = handle.Coach(); err != nil {
				handle.Close()
			}
		}
		return protocol.Match{Handle: handle}, err
	}
}

func (c *call) soloHandle(level engine.Level) (*table.Handle, error) {
	if c.alone {
		return c.Visit.Tables.Alone(c.game)
	}
	return c.Visit.Tables.Solo(c.game, level)
}

func (c *call) host(game engine.Game) error {
	c.options.table.Game = game
	return c.play(c.openTable(func() (*table.Handle, error) { return c.Visit.Tables.Host(c.options.table) }))
}

func (c *call) quick(game engine.Game) error {
	return c.play(func() (protocol.Match, error) {
		handle, err := c.Visit.Tables.Quick(game)
		return protocol.Match{Handle: handle, FromStart: true}, err
	})
}

func (c *call) watch() error {
	return c.play(func() (protocol.Match, error) {
		handle, err := c.Visit.Tables.Watch(c.args[0])
		return protocol.Match{Handle: handle}, err
	})
}

func (c *call) join() error { return c.play(c.openSeat(c.Visit.Tables.Join, c.args[0])) }

func (c *call) rematch() error { return c.play(c.openSeat(c.Visit.Tables.Rematch, c.args[0])) }

func (c *call) decline() error {
	if err := c.Visit.Tables.Decline(c.args[0]); err != nil {
		return err
	}
	return c.answer(done{true}, "Declined.")
}

// openSeat is for the ways to a table that may be a return to it.
func (c *call) openSeat(open func(string) (*table.Handle, error), which string) opener {
	return func() (protocol.Match, error) {
		mine, err := c.Visit.Matches.Unfinished()
		if err != nil {
			return protocol.Match{}, err
		}
		handle, err := open(which)
		if err != nil {
			return protocol.Match{}, err
		}
		view := handle.View()
		wasPlaying := slices.ContainsFunc(mine, func(m match.Summary) bool { return m.Match == view.Match && m.Status == match.Playing })
		hasFinished := view.Status == match.Over || view.You < 0 || view.Seats[view.You].Resigned
		return protocol.Match{Handle: handle, FromStart: !wasPlaying && !hasFinished}, nil
	}
}

// play shows a match on whichever face suits, and in line mode the next ones too.
func (c *call) play(open opener) error {
	if c.json {
		c.Visit.MarkBot()
	}
	for open != nil {
		match, err := open()
		if err == nil {
			open, err = c.playOne(match)
		}
		// To a person, a no is an answer and no failure.
		if fault.CodeOf(err) == fault.Declined && !c.json {
			c.complain(err)
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *call) playOne(open protocol.Match) (next opener, _ error) {
	defer open.Close()
	if c.fullScreen() {
		return nil, c.Screen(Opening{Game: open.Handle})
	}
	return c.playByLines(open)
}

// playByLines is apart from playOne to keep its large frame off the stack of a session on the full screen.
func (c *call) playByLines(open protocol.Match) (next opener, _ error) {
	if c.json {
		_, err := c.Follow(open, c.JSONFace())
		return nil, err
	}
	c.greet(open.View())
	view, err := c.Follow(open, &lineFace{call: c, handle: open.Handle})
	switch {
	case err == nil && view.Status == match.Over:
		next, err = c.offerAnother(open.Handle, view)
	case err == nil || errors.Is(err, protocol.ErrInputEnded) || errors.Is(err, console.ErrInterrupted):
		c.sayHowToReturn(view)
	}
	if !errors.Is(err, protocol.ErrElsewhere) {
		return next, err
	}
	if c.wayBack != nil {
		c.Say("Type back to return to this match.")
	}
	c.Say("")
	return c.elsewhere, nil
}

// greet opens a session in line mode, once. open is the match that it begins with, if any.
func (s *session) greet(open table.View) {
	if s.greeted {
		return
	}
	s.greeted = true
	arcade := s.Visit.Arcade()
	s.Sayf("Welcome to %s, %s.", arcade.Name, s.Visit.Account.Name())
	if arcade.MOTD != "" {
		s.Say(arcade.MOTD)
	}
	if s.Visit.Account.Guest() {
		s.Say(words.GuestNotice)
	}
	s.Say("")
	s.sayWhatWasMissed(open)
}

func (c *call) sayHowToReturn(view table.View) {
	wayBack := "Run join " + view.Code + " to come back."
	if info := view.Game.Info(); view.Daily != "" {
		wayBack = "Run daily to carry on."
	} else if view.Kind == match.Solo {
		wayBack = "Run " + soloCommand(info.Name, info.HouseRules(), view.Alone()) + " to carry on."
	}
	if farewell := words.Farewell(view, c.Visit.Account.Guest(), wayBack); farewell != "" {
		c.Say(farewell)
	}
}

// offerAnother gives the tally, and asks whether to play again.
func (c *call) offerAnother(handle *table.Handle, view table.View) (opener, error) {
	if view.Daily != "" {
		c.offerName("run")
	}
	if view.You < 0 || view.Daily != "" || view.Practice {
		return nil, nil
	}
	profile, err := c.Visit.Boards.Profile()
	if err != nil {
		return nil, err
	}
	c.Say(words.FinishTally(view, profile))
	c.offerName("type")
	l := listener{open: view.Code, aside: func(line string) func() error { return c.asideAfter(handle, line) }}
	var next opener
	var again bool
	if view.Kind == match.Solo {
		next, c.level = c.openSolo(view.Level), ""
		again, err = c.yesOrNo("Play again?", l)
	} else {
		next = c.openSeat(c.Visit.Tables.Rematch, view.Match)
		l.meanwhile = c.rematchWatcher(handle)
		if again, err = c.yesOrNo("Rematch?", l); !again && err == nil {
			err = handle.Decline()
		}
	}
	if !again {
		return nil, err
	}
	c.Say("")
	return next, err
}

// rematchWatcher says what the others have made of a rematch, each time that changes, and passes on their chat.
func (c *call) rematchWatcher(handle *table.Handle) func() {
	said := ""
	return func() {
		c.sayLines(handle.Talk().News())
		view := handle.View()
		news := words.Declined(view)
		if view.Rematch != "" {
			news = strings.TrimSpace(news + " A rematch is waiting for you.")
		} else if news == "" && said != "" {
			news = "The offer of a rematch is withdrawn."
		}
		if news != said {
			said = news
			c.Say(news)
		}
	}
}
