package command

import (
	"context"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/server/internal/command/console"
)

const matchHelp = `r or roll    roll
s            hold in Pig, stand in Altars (or type the word)
cut PHRASE   mix a phrase of your own into the dice to come
resign       give the match up, as a loss
coach        show the odds against the computer; the match stays off the boards
seal         read the dice's commitment now, and their seed at the end
rules        explain the game
start        fill a waiting table with computers (its host only)
leave        give up your seat at a waiting table
quit         stop here; the match waits for you`

// nextLine picks the waiting line that is due, or -1. Lines sent ahead keep for
// the decisions to come, in order, one each.
func (f *follower) nextLine(view hall.View) int {
	lines := f.Lines()
	if len(lines) == 0 {
		return -1
	}
	// What a person types at a terminal is answered at once, and so never
	// becomes a move in a position that they have not seen.
	if f.asking || f.unanswered || view.You < 0 || f.PTY && !f.json {
		return 0
	}
	switch f.readMove(lines[0].Text, nil).word {
	case wordQuit, wordHelp, wordRules, wordSeal:
		return 0
	case string(engine.Resign):
		if view.Status == hall.Playing {
			return 0
		}
	}
	if view.Status != hall.Waiting {
		return -1
	}
	return slices.IndexFunc(lines, func(line console.Line) bool {
		word := f.readMove(line.Text, nil).word
		return word == wordStart || word == wordLeave || f.acceptsOffer(word)
	})
}

func (f *follower) acceptsOffer(word string) bool { return f.offered && (word == "y" || word == "yes") }

// obey acts on a line. A refusal is shown, and the question is then asked again.
func (f *follower) obey(view hall.View, line console.Line) error {
	if err := context.Cause(f.ctx); err != nil {
		return err // the session ended while the line waited its turn
	}
	progress, err := false, lineTooLong(hall.IllegalMove)
	if !line.TooLong {
		progress, err = f.act(view, f.readMove(line.Text, view.Legal))
	}
	f.asking, f.unanswered = false, false
	f.Prompt("")
	if err != nil {
		f.complain(err)
	}
	switch {
	case hall.CodeOf(err) == hall.Unavailable:
		return f.pause(outagePause)
	case err != nil || !progress:
		return f.countBadLine()
	}
	f.badLines = 0
	return nil
}

// act carries out a move. progress is false for one that only asks to be told something.
func (f *follower) act(view hall.View, m move) (progress bool, err error) {
	switch action := engine.Action(m.word); {
	case m.word == wordQuit:
		f.left = true
		return true, nil
	case m.word == wordHelp && !f.json:
		f.Say(matchHelp)
		return false, nil
	case m.word == wordSeal && !f.json:
		f.hashes = true
		f.Say("Commitment: " + view.Commitment)
		return false, nil
	case m.word == wordRules && !f.json:
		f.Say(rulesText(view.Game.Info()))
		return false, nil
	case f.wrongKeyboard(m.word) != nil:
		return false, f.wrongKeyboard(m.word)
	case view.You < 0:
		return false, refuse(hall.Forbidden, "You are watching. Type quit to stop.")
	case view.Status == hall.Waiting:
		return true, f.actWhileWaiting(m)
	case m.word == wordCoach && !f.json:
		f.decision = -1 // so that the position is told afresh, with its odds
		return false, f.handle.Coach()
	case action == engine.Resign:
		return true, f.handle.Resign()
	case !f.asking && !f.unanswered:
		return false, refuse(hall.StaleMove, "It is not your move. You can resign, or quit and come back.")
	case action == engine.Cut:
		return true, f.handle.Cut(f.decision, m.phrase)
	case m.decision != nil:
		return true, f.handle.Move(*m.decision, action)
	default:
		return true, f.handle.Move(f.decision, action)
	}
}

func (f *follower) actWhileWaiting(m move) error {
	switch {
	case m.word == wordStart || f.acceptsOffer(m.word):
		return f.handle.FillWithComputers()
	case m.word == wordLeave:
		if err := f.handle.Leave(); err != nil {
			return err
		}
		f.left = true
		f.tell("left", "", "You have given up your seat.")
		return nil
	}
	return refuse(hall.StaleMove, "The match has not started. Type start, leave or quit.")
}

func (s *session) pause(length time.Duration) error {
	if err := s.Flush(); err != nil {
		return err
	}
	s.Meter.Exempt(func() {
		select {
		case <-time.After(length):
		case <-s.ctx.Done():
		}
	})
	return context.Cause(s.ctx)
}
