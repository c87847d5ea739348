package command

import (
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
)

// face words a match for one kind of client. The follower decides when.
type face interface {
	// gathering shows a table that has not started. before is nil at first.
	gathering(view hall.View, before []hall.SeatView)
	// opening introduces the match at the position from which events will follow.
	opening(view hall.View, from engine.Position, caughtUp bool)
	event(view hall.View, event engine.Event)
	// presence says that a seat's player has dropped out or come back.
	presence(view hall.View, seat int)
	// declined says that someone wants no rematch.
	declined(name string)
	// ask wants a line. again says that this decision was asked before.
	ask(view hall.View, odds *engine.Odds, again bool)
	// idle says that the match has moved, and waits for someone else.
	idle(view hall.View)
	over(view hall.View)
}

// follower takes one client through one match: it tells what has happened,
// asks for what is due, and plays the lines that it is given.
type follower struct {
	*call
	handle *hall.Handle
	face   face
	// fromStart says that the client was there when the match began.
	fromStart bool

	// seats and told are what the client knows: the seats, and how many events.
	seats  []hall.SeatView
	told   int
	opened bool
	// declined is who the client knows to want no rematch.
	declined []string

	// decision is the one last asked, and so the one that a move answers.
	decision int
	// asking says that the question stands. unanswered outlives it: a question
	// that the clock or another terminal settled is still owed a line.
	asking, unanswered bool
	// raised is the last decision that was asked, or rolled for unasked.
	raised int

	// offerAt is when to offer the computer, or zero for never.
	offerAt time.Time
	offered bool
	left    bool
}

// follow returns the last view: a match that is over, unless the client left it.
func (c *call) follow(handle *hall.Handle, fromStart bool) (hall.View, error) {
	f := &follower{call: c, handle: handle, fromStart: fromStart, decision: -1, raised: -1, face: &lineFace{call: c}}
	if c.json {
		f.face = &jsonFace{call: c}
	}
	defer c.Prompt("")
	for {
		view := handle.View()
		if f.left {
			return view, nil
		}
		f.catchUp(view)
		switch view.Status {
		case hall.Closed:
			if len(view.Declined) > 0 {
				return view, hall.DeclinedError(view.Declined)
			}
			return view, refuse(tableClosed, "That table has closed: it expired, its players left, or an admin ended it.")
		case hall.Over:
			f.face.over(view)
			return view, nil
		}
		// What has been committed is shown before anything more is played.
		if err := f.Flush(); err != nil {
			return view, err
		}
		if err := f.advance(view); err != nil {
			return view, err
		}
	}
}

// catchUp tells the client everything new in view, but for a question.
func (f *follower) catchUp(view hall.View) {
	if f.asking && (len(view.Legal) == 0 || view.Decision != f.decision) {
		f.asking = false
		f.Prompt("")
	}
	switch view.Status {
	case hall.Closed:
		if f.json {
			f.showDeclined(view)
		}
	case hall.Waiting:
		f.showDeclined(view)
		f.showGathering(view)
	case hall.Playing, hall.Over:
		f.showPlay(view)
	}
	f.seats = view.Seats
}

func (f *follower) showDeclined(view hall.View) {
	for _, name := range view.Declined {
		if !slices.Contains(f.declined, name) {
			f.face.declined(name)
		}
	}
	f.declined = view.Declined
}

func (f *follower) showGathering(view hall.View) {
	f.fromStart = true
	if f.seats == nil && view.Kind == hall.Quick && view.Host {
		f.offerAt = f.Visit.Now().Add(hall.QuickPatience)
	}
	if !slices.Equal(f.seats, view.Seats) {
		f.face.gathering(view, f.seats)
	}
	if !f.offerAt.IsZero() && !f.Visit.Now().Before(f.offerAt) {
		f.offerAt, f.offered = time.Time{}, true
		f.tell("offer", "", "Nobody has come yet. Type start to play the computer instead, or keep waiting.")
	}
}

func (f *follower) showPlay(view hall.View) {
	moved := !f.opened || f.told < view.Len
	if !f.opened {
		f.open(view)
	}
	for _, event := range view.Events(f.told) {
		f.face.event(view, event)
	}
	f.told = view.Len
	if view.Status == hall.Over {
		return
	}
	for seat, now := range view.Seats {
		if now.Away != f.seats[seat].Away && seat != view.You && !now.Resigned {
			f.face.presence(view, seat)
		}
	}
	answered := view.You >= 0 && f.seats[view.You].Choosing
	if len(view.Legal) == 0 && (moved || answered) {
		f.face.idle(view)
	}
}

func (f *follower) open(view hall.View) {
	// The seats may have been drawn anew, so the old ones say nothing.
	f.opened, f.offerAt, f.seats = true, time.Time{}, view.Seats
	from := view.Game.Start(len(view.Seats))
	if !f.fromStart {
		from, f.told = view.Position, view.Len
	}
	f.face.opening(view, from, f.told == view.Len)
}

// advance does the next thing: a roll, a question, a line, or a wait.
func (f *follower) advance(view hall.View) error {
	if len(view.Legal) > 0 && !f.asking {
		if f.rollsByItself(view) {
			f.autoRoll(view)
			return nil
		}
		f.ask(view)
	}
	f.passOnAnnouncements()
	if at := f.nextLine(view); at >= 0 {
		return f.obey(view, f.Take(at))
	}
	// A seat with no input left has nothing to wait for at a table that has not started.
	if f.Drained() && (f.asking || view.Status == hall.Waiting && view.You >= 0) {
		return errLeft
	}
	var alarm <-chan time.Time
	if !f.offerAt.IsZero() {
		alarm = time.After(f.offerAt.Sub(f.Visit.Now()))
	}
	return f.Wait(f.Visit.Notices(), alarm)
}

func (f *follower) ask(view hall.View) {
	var coaching *engine.Odds
	if odds, coached := f.handle.Odds(); coached {
		coaching = &odds
	}
	f.face.ask(view, coaching, view.Decision == f.decision)
	f.decision, f.raised = view.Decision, view.Decision
	f.asking, f.unanswered = true, true
}

// rollsByItself says that line mode should make the only move there is. It
// does not for someone who let the last question pass: that would hide their
// absence from the clock, or take the move from their other terminal.
func (f *follower) rollsByItself(view hall.View) bool {
	return !f.json && len(view.Legal) == 1 && !f.unanswered && view.Decision != f.raised
}

func (f *follower) autoRoll(view hall.View) {
	f.raised = view.Decision
	// A stale roll is one that another terminal made first.
	if err := f.handle.AutoMove(view.Decision, view.Legal[0]); err != nil && hall.CodeOf(err) != hall.StaleMove {
		f.complain(err)
	}
}
