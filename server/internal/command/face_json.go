package command

import (
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
)

// jsonFace speaks the protocol of docs/bots.md.
type jsonFace struct {
	*call
	// introduced says that a state has named the seats.
	introduced bool
}

type tableLine struct {
	Type   string `json:"type"`
	Code   string `json:"code"`
	Match  string `json:"match"`
	Invite string `json:"invite"`
}

type waitingLine struct {
	tableLine
	Seats    []hall.SeatView `json:"seats"`
	Unfilled int             `json:"unfilled"`
}

type stateLine struct {
	Type       string `json:"type"`
	Match      string `json:"match"`
	Game       string `json:"game"`
	You        *int   `json:"you"`
	Commitment string `json:"commitment"`
	Scores     []int  `json:"scores"`
	engine.Details
	Legal    []engine.Action `json:"legal"`
	Decision int             `json:"decision"`
	Deadline time.Time       `json:"deadline,omitzero"`
	Odds     *engine.Odds    `json:"odds,omitempty"`
	Seats    []hall.SeatView `json:"seats,omitempty"`
	Note     string          `json:"note,omitempty"`
}

type stepLine struct {
	Type string `json:"type"`
	engine.Step
}

type presenceLine struct {
	Type string `json:"type"`
	Seat int    `json:"seat"`
	Away bool   `json:"away"`
}

type overLine struct {
	Type    string      `json:"type"`
	Match   string      `json:"match"`
	Scores  []int       `json:"scores"`
	Winners []int       `json:"winners"`
	Seed    string      `json:"seed"`
	Ruling  hall.Ruling `json:"ruling,omitempty"`
	Note    string      `json:"note,omitempty"`
}

type declinedLine struct {
	Type string `json:"type"`
	Name string `json:"name"`
}

func newTableLine(kind string, view hall.View) tableLine {
	return tableLine{kind, view.Code, view.Match, view.Invite}
}

func (j *jsonFace) gathering(view hall.View, _ []hall.SeatView) {
	j.emit(waitingLine{newTableLine("waiting", view), view.Seats, words.Unfilled(view.Seats)})
}

// opening leaves the first state to ask or idle when one of them comes next.
func (j *jsonFace) opening(view hall.View, from engine.Position, caughtUp bool) {
	if !caughtUp || view.Status == hall.Over {
		view.Position, view.Legal, view.Deadline = from, nil, time.Time{}
		if !caughtUp {
			view.Decision = 0
		}
		j.state(view, nil)
	}
}

func (j *jsonFace) event(_ hall.View, event engine.Event) {
	for _, step := range event.Steps {
		j.emit(stepLine{"step", step})
	}
}

func (j *jsonFace) presence(view hall.View, seat int) {
	j.emit(presenceLine{"presence", seat, view.Seats[seat].Away})
}

func (j *jsonFace) declined(name string) { j.emit(declinedLine{"declined", name}) }

func (j *jsonFace) ask(view hall.View, odds *engine.Odds, _ bool) { j.state(view, odds) }

func (j *jsonFace) idle(view hall.View) { j.state(view, nil) }

func (j *jsonFace) over(view hall.View) {
	j.emit(overLine{"over", view.Match, view.Position.Scores(), orEmpty(view.Winners), view.Seed, view.Ruling, view.Note})
}

func (j *jsonFace) state(view hall.View, odds *engine.Odds) {
	state := stateLine{
		Type: "state", Match: view.Match, Game: view.Game.Info().Name, Commitment: view.Commitment,
		Scores: view.Position.Scores(), Details: view.Position.Details(),
		Legal: orEmpty(view.Legal), Decision: view.Decision, Deadline: view.Deadline, Odds: odds,
	}
	if view.You >= 0 {
		state.You = &view.You
	}
	if !j.introduced {
		state.Seats, j.introduced = view.Seats, true
		if view.Status == hall.Playing {
			state.Note = view.Note
		}
	}
	j.emit(state)
}
