package command

import (
	"github.com/spf13/pflag"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/puzzle"
	"arcade.example/arcade/internal/hall/table"
)

func puzzleFlags(f *pflag.FlagSet, o *options) {
	f.BoolVar(&o.mine, "mine", false, "replay the costliest slips of your last matches")
}

func (c *call) puzzle() error {
	var game engine.Game // nil is any game
	if len(c.args) > 0 {
		var err error
		game, err = c.findGame(c.args[0])
		if err != nil {
			return err
		}
	}
	start := c.Visit.Progress.Puzzles
	if c.mine {
		start = c.Visit.Progress.Slips
	}
	run, err := start(game)
	switch {
	case err != nil:
		return err
	case c.fullScreen():
		return c.Screen(Opening{Puzzles: run})
	case !c.json:
		c.greet(table.View{})
		c.Say("Type the best move, ? to hear how, or quit to stop.")
	}
	for more := true; more; more = run.Next() {
		played, err := c.askPuzzle(run)
		if err != nil || played == "" {
			return err
		}
		right, err := run.Answer(played)
		c.tellAnswer(run.Current, played, right)
		if err != nil {
			return err
		}
	}
	return c.tellRun(run)
}

// askPuzzle returns a legal move, or "" if the player quits.
func (c *call) askPuzzle(run *puzzle.Run) (engine.Action, error) {
	p := run.Current
	info := p.Game.Info()
	view := puzzleView(p)
	face := &lineFace{call: c, boxes: info.Boxes}
	if !c.json {
		c.introducePuzzle(run, face, view)
	}
	for {
		read := face.Read
		if c.json {
			read = protocol.Parse
			c.emitPuzzle(run, view)
		} else {
			c.Prompt(movePrompt(view))
		}
		line, err := c.readLine(&listener{})
		word := read(line.Text, info.Controls, view.Legal).Word
		if err != nil || word == protocol.Quit {
			return "", err
		}
		err = run.Check(engine.Action(word))
		switch {
		case err == nil:
			c.ForgetBadLines()
			return engine.Action(word), nil
		case !c.json && word == protocol.Help:
			c.Say(howToMove(info, "quit to stop"))
		case c.json || word == protocol.Seal || !face.Explain(view, word):
			c.Complain(err)
		}
		if err := c.CountBadLine(); err != nil {
			return "", err
		}
	}
}

// puzzleView is as much of a match's view as line mode needs to tell a position.
func puzzleView(p puzzle.Puzzle) table.View {
	view := table.View{Game: p.Game, You: p.Seat, Position: p.Position, Legal: p.Position.Legal(p.Seat)}
	for seat := range p.Position.Scores() {
		view.Seats = append(view.Seats, match.SeatView{Name: words.Rival(seat, p.Seat, len(p.Position.Scores()))})
	}
	return view
}

func (c *call) introducePuzzle(run *puzzle.Run, face *lineFace, view table.View) {
	info := view.Game.Info()
	c.Sayf("%s: %s, %s.", words.PuzzleNumber(run), words.Title(info), info.Tagline)
	if info.Boxes != nil {
		face.sayCards(view, false)
	} else if !atStake(view.Position.Details()) || len(view.Position.Details().Faces) > 0 {
		c.Say("Scores: " + scoresAt(view, view.Position))
	}
	face.sayDecision(view, nil)
}

func (c *call) emitPuzzle(run *puzzle.Run, view table.View) {
	info := view.Game.Info()
	c.Emit(struct {
		Type    string         `json:"type"`
		Puzzle  int            `json:"puzzle"`
		Game    string         `json:"game"`
		Options map[string]int `json:"options,omitempty"`
		You     int            `json:"you"`
		Scores  []int          `json:"scores"`
		engine.Details
		Legal []engine.Action `json:"legal"`
	}{"state", run.Number, info.Name, info.HouseRules(), view.You, view.Position.Scores(), view.Position.Details(), view.Legal})
}

func (c *call) tellAnswer(p puzzle.Puzzle, played engine.Action, right bool) {
	explanation := words.Explanation(p, played)
	_ = c.answer(struct {
		Type    string        `json:"type"`
		Right   bool          `json:"right"`
		Played  engine.Action `json:"played"`
		Odds    engine.Odds   `json:"odds"`
		Message string        `json:"message"`
	}{"answer", right, played, p.Odds, explanation}, explanation+"\n")
}

func (c *call) tellRun(run *puzzle.Run) error {
	over := struct {
		Type   string           `json:"type"`
		Solved int              `json:"solved"`
		Best   *int             `json:"best,omitempty"`
		Badges []progress.Badge `json:"badges,omitempty"`
	}{Type: "over", Solved: run.Solved, Badges: c.Visit.Progress.EarnedBy(run)}
	if run.Length == 0 {
		over.Best = new(run.Best())
	}
	return c.answer(over, words.RunEnd(run, over.Badges, c.Visit.Account.Guest()))
}
