package trial

import (
	"context"
	"fmt"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/hall/match"
)

const nobody = -1

// table plays one game.
type bout struct {
	game  engine.Game
	seats [2]*entrant
	match engine.Match
	// lines is nil for a level's seat.
	lines [2]*protocol.Transcript
	end   ending
}

// ending is how a game went.
type ending struct {
	// played is the match without the resignation that may have ended it.
	played  engine.Match
	winners []int
	// quitter is the seat that resigned or forfeited, or nobody. forfeited says that its program failed.
	quitter   int
	forfeited bool
	// stopped says that the game reached engine.MaxEvents.
	stopped bool
}

// result is 1 for a win, 0 for a loss, and a half if both won or neither did.
func (e ending) result(seat int) float64 {
	switch {
	case e.quitter == seat:
		return 0
	case e.quitter != nobody:
		return 1
	case len(e.winners) != 1:
		return 0.5
	case e.winners[0] == seat:
		return 1
	}
	return 0
}

func (t *Trial) newTable(seats [2]*entrant, seed dice.Seed) *bout {
	tb := &bout{game: t.config.Game, seats: seats, end: ending{quitter: nobody}}
	tb.match = must(engine.NewMatch(tb.game, len(seats), seed))
	local := protocol.Local{Match: fmt.Sprint("trial", t.played), Info: t.info, Seed: seed}
	for _, e := range seats {
		view := match.SeatView{Name: e.label, Kind: record.Bot}
		if e.program == nil {
			view.Kind, view.Level = record.Computer, e.level
		}
		local.Seats = append(local.Seats, view)
	}
	for seat, e := range seats {
		if e.program != nil {
			tb.lines[seat] = protocol.NewTranscript(&e.program.unsent, local, seat)
		}
	}
	return tb
}

// play fails if ctx ends. The game then counts for nothing, and neither does a bot's failure in it.
func (t *bout) play(ctx context.Context) (ending, error) {
	t.tellIdle([]int{0, 1})
	for seat, e := range t.seats {
		if e.program != nil && e.program.withdrawn != nil && !t.over() {
			e.program.failed = e.program.withdrawn
			t.end.forfeited = true
			t.resign(seat)
		}
	}
	for !t.over() && !t.match.TooLong() && ctx.Err() == nil {
		t.playDecision(ctx)
	}
	if ctx.Err() != nil {
		return ending{}, context.Cause(ctx)
	}
	if t.end.quitter == nobody {
		t.end.played = t.match
	}
	t.end.winners, _ = t.match.Position().Result()
	t.end.stopped = !t.over()
	note := ""
	if t.end.stopped {
		note = fmt.Sprintf("Stopped after %d steps, as a draw.", engine.MaxEvents)
	}
	for seat, lines := range t.lines {
		if lines != nil {
			lines.Over(t.match, note)
			t.seats[seat].program.endMatch()
		}
	}
	return t.end, nil
}

func (t *bout) resign(seat int) {
	t.end.played, t.end.quitter = t.match, seat
	t.advance(must(t.match.Resign(seat, false)))
}

func (t *bout) over() bool {
	_, over := t.match.Position().Result()
	return over
}

func (t *bout) playDecision(ctx context.Context) {
	asked := t.match.Asked()
	moves := make([]engine.Move, len(asked))
	for i, seat := range asked {
		action := t.choose(ctx, seat)
		if action == engine.Resign {
			t.resign(seat)
			return
		}
		moves[i] = engine.Move{Seat: seat, Action: action}
	}
	t.advance(must(t.match.Play(moves...)))
	// As over SSH, nobody is told to wait for the computer, which answers at once.
	if t.lines[0] != nil && t.lines[1] != nil && !t.over() {
		t.tellIdle(asked)
	}
}

// tellIdle gives a state to each of some seats that will not get one by being asked.
func (t *bout) tellIdle(seats []int) {
	for _, seat := range seats {
		if t.lines[seat] != nil && len(t.match.Position().Legal(seat)) == 0 {
			t.lines[seat].State(t.match, nil)
		}
	}
}

// advance takes a match that is one event further on, and tells the programs.
func (t *bout) advance(next engine.Match) {
	for _, lines := range t.lines {
		if lines != nil {
			lines.Steps(next.Events(t.match.Len())[0])
		}
	}
	t.match = next
}

// choose returns a legal move, or Resign.
func (t *bout) choose(ctx context.Context, seat int) engine.Action {
	e := t.seats[seat]
	if e.program == nil {
		return engine.Choose(t.match.Position(), seat, e.level)
	}
	for {
		legal := t.match.Position().Legal(seat)
		t.lines[seat].State(t.match, legal)
		request, failed := e.program.ask(ctx, question{t.game, t.match, seat, legal})
		switch {
		case failed != nil:
			if failed.refusal != nil {
				t.lines[seat].Refuse(failed.refusal.Code, failed.refusal.Message)
			}
			t.end.forfeited = true
			return engine.Resign
		case request.Word != protocol.Cut:
			return engine.Action(request.Word)
		}
		t.advance(must(t.match.Cut(seat, request.Phrase)))
	}
}

// must is for moves that have been checked already.
func must(m engine.Match, err error) engine.Match {
	if err != nil {
		panic(err)
	}
	return m
}
