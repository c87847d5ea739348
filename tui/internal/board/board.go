// Package board turns the events of a game into what its screen shows.
package board

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/tui/internal/canvas"
)

// logLength is the most lines of the past that a screen has room for.
const logLength = 6

// Board is a game as far as it has been shown.
type Board struct {
	Position engine.Position
	// Shown counts the events applied.
	Shown int
	Goal  int
	Lanes []Lane
	Throw Throw
	// Summary is a line on the turn or round. Its Seat is Nobody unless it needs a name first.
	Summary Entry
	// Log is the latest things that happened, oldest first.
	Log []Entry

	you  int
	game presenter
}

// Lane is a seat's way to the goal.
type Lane struct {
	Score int
	// AtStake is what the seat would gain by stopping now.
	AtStake int
	// Asked is set while the seat has a choice to make.
	Asked bool
	// Bust is set once the seat has overshot the goal and lost.
	Bust bool
	// Note is a word or a few dice beside the score.
	Note string
	Tone canvas.Style
}

// Throw is the dice on the table.
type Throw struct {
	Seat int
	// Faces has a 0 for a die that has not been rolled.
	Faces []int
	// Blow words a throw that lost a turn or a game, and is otherwise empty.
	Blow string
}

// Nobody is the seat of an entry that stands by itself.
const Nobody = -1

// Entry is something that a seat did, as in "rolled 4".
type Entry struct {
	Seat int
	Text string
}

// presenter is what differs between the games' boards.
type presenter interface {
	// play notes the game moves of an event, while the board is still before it.
	play(b *Board, event engine.Event)
	// describe fills in what follows from the board's position.
	describe(b *Board)
	// fatal says whether a roll could lose the game on the spot.
	fatal(b *Board, seat int) bool
}

// New returns the opening board of a game, as seen from a seat (-1 to watch).
func New(game engine.Game, seats, you int) *Board {
	b := &Board{Position: game.Start(seats), Lanes: make([]Lane, seats), you: you}
	b.Throw.Seat = max(you, 0)
	switch game.(type) {
	case pig.Game:
		b.game, b.Goal, b.Throw.Faces = &pigBoard{}, pig.Goal, []int{0}
	case altars.Game:
		b.game, b.Goal, b.Throw.Faces = &altarsBoard{}, altars.Goal, []int{0, 0}
	}
	b.describe()
	return b
}

// Apply shows the next event.
func (b *Board) Apply(event engine.Event) {
	switch step := event.Steps[0]; {
	case step.Action == engine.Cut:
		b.log(step.Seat, "cut the dice: "+step.Text)
	case step.Action == engine.Resign && step.Timeout:
		b.log(step.Seat, "ran out of time and resigned.")
	case step.Action == engine.Resign:
		b.log(step.Seat, "resigned.")
	default:
		b.game.play(b, event)
	}
	b.Position = event.After
	b.Shown++
	b.describe()
}

// Fatal says whether a roll could lose a seat the game on the spot.
func (b *Board) Fatal(seat int) bool { return b.game.fatal(b, seat) }

// ThrowOf returns the dice of an event that matter most to the viewer, if it has any.
func (b *Board) ThrowOf(event engine.Event) (throw Throw, rolled bool) {
	for _, step := range event.Steps {
		if len(step.Faces) > 0 && (!rolled || step.Seat == b.you) {
			throw, rolled = Throw{Seat: step.Seat, Faces: step.Faces}, true
		}
	}
	return throw, rolled
}

func (b *Board) describe() {
	for seat, score := range b.Position.Scores() {
		b.Lanes[seat].Score = score
		b.Lanes[seat].Asked = len(b.Position.Legal(seat)) > 0
	}
	b.game.describe(b)
}

func (b *Board) log(seat int, text string) {
	if len(b.Log) == logLength {
		b.Log = append(b.Log[:0], b.Log[1:]...)
	}
	b.Log = append(b.Log, Entry{seat, text})
}

// late is added to the words for a move that the clock made.
func late(step engine.Step) string {
	if step.Timeout {
		return " (out of time)"
	}
	return ""
}
