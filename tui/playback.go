package tui

import (
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/tui/internal/board"
)

const (
	tumbleFrames = 4
	tumbleFrame  = 55 * time.Millisecond
	// beat is how long a throw stays up before the next, and longBeat one that ends a turn.
	beat     = 500 * time.Millisecond
	longBeat = 900 * time.Millisecond
	// clockedShow bounds the showing of a backlog while a player's clock runs.
	clockedShow = 3 * time.Second
)

// playback shows on a board, at a pace that one can follow, events that have
// already happened.
type playback struct {
	board *board.Board
	queue []engine.Event
	// due is when the next frame is, or zero when the board has caught up.
	due time.Time
	// tumble counts down the frames of the dice in the air.
	tumble int
	air    board.Throw
	// rush, if set, is all the time that each event gets.
	rush time.Duration
}

// busy says that there is more to show. The queue is empty while the last throw of a game lingers.
func (p *playback) busy() bool { return len(p.queue) > 0 || !p.due.IsZero() }

// known counts the events shown or waiting to be.
func (p *playback) known() int { return p.board.Shown + len(p.queue) }

// add queues events. clocked says that the time they take is somebody's to move in.
func (p *playback) add(events []engine.Event, clocked bool, now time.Time) {
	if len(events) == 0 {
		return
	}
	idle := len(p.queue) == 0
	p.queue = append(p.queue, events...)
	if each := clockedShow / time.Duration(len(p.queue)); clocked && each < beat {
		p.rush = each
	}
	if idle {
		p.throw(now)
	}
}

// finish shows everything at once.
func (p *playback) finish() {
	for _, event := range p.queue {
		p.board.Apply(event)
	}
	*p = playback{board: p.board}
}

// advance shows the next frame, if it is due.
func (p *playback) advance(now time.Time) {
	switch {
	case !p.busy() || now.Before(p.due):
	case len(p.queue) == 0:
		p.finish()
	case p.tumble == 0:
		p.throw(now)
	case p.tumble == 1:
		p.land(now)
	default:
		p.tumble--
		p.due = now.Add(tumbleFrame)
	}
}

func (p *playback) throw(now time.Time) {
	throw, rolled := p.board.ThrowOf(p.queue[0])
	if !rolled || p.rush > 0 {
		p.land(now)
		return
	}
	p.air, p.tumble, p.due = throw, tumbleFrames, now.Add(tumbleFrame)
}

func (p *playback) land(now time.Time) {
	event := p.queue[0]
	p.board.Apply(event)
	_, over := event.After.Result()
	linger := over && p.tumble > 0
	p.queue, p.tumble = p.queue[1:], 0
	switch {
	case linger:
		p.due = now.Add(longBeat)
	case len(p.queue) == 0:
		p.finish()
	case p.rush > 0:
		p.due = now.Add(p.rush)
	case !p.board.Lanes[event.Steps[0].Seat].Asked:
		p.due = now.Add(longBeat)
	default:
		p.due = now.Add(beat)
	}
}

// dice returns the dice to draw.
func (p *playback) dice() board.Throw {
	if p.tumble > 0 {
		return p.air
	}
	return p.board.Throw
}

// face returns the face that a die shows, and how far it sways to the right.
// The faces of a tumble do not depend on the throw, so they give nothing away.
func (p *playback) face(die int) (face, sway int) {
	if p.tumble == 0 {
		return p.board.Throw.Faces[die], 0
	}
	return [...]int{3, 6, 2, 5, 4}[(p.board.Shown+p.tumble+2*die)%5], (p.tumble + die) % 2
}
