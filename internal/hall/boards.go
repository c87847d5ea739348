package hall

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"arcade.example/arcade/engine"
)

// Measure is what a board ranks by.
type Measure string

// Accuracy is the chance to win given up for each real decision: less is better.
const (
	Wins     Measure = "wins"
	Rated    Measure = "rating"
	Accuracy Measure = "accuracy"
)

// Measures lists what boards can rank by.
func Measures() []Measure { return []Measure{Wins, Rated, Accuracy} }

// Period is the stretch of time that a board covers.
type Period string

// A week begins on Monday, UTC.
const (
	AllTime  Period = "all"
	ThisWeek Period = "week"
)

func (p Period) scope(now time.Time) string {
	if p == AllTime {
		return boardScope + string(AllTime)
	}
	year, week := now.UTC().ISOWeek()
	return fmt.Sprintf("%s%d-W%02d", boardScope, year, week)
}

// ScoresQuery chooses a board. The zero values are wins, all time and ten rows.
type ScoresQuery struct {
	Game   engine.Game
	Board  Measure
	Period Period
	Bots   bool
	Limit  int
}

// Board is the top of a scoreboard.
type Board struct {
	Game   string  `json:"game"`
	Board  Measure `json:"board"`
	Period Period  `json:"period"`
	Bots   bool    `json:"bots"`
	Rows   []Row   `json:"rows"`
	// You is the visit's own row, on the page or off it. Without one, Note says why.
	You  *Row   `json:"you,omitempty"`
	Note string `json:"note,omitempty"`
}

// Row is one player on a board. Equal scores share a rank.
type Row struct {
	Rank int    `json:"rank"`
	Name string `json:"name"`
	Score
	// Rating and Cost are set on their own boards. Cost is a chance, from 0 to 1.
	Rating *int     `json:"rating,omitempty"`
	Cost   *float64 `json:"cost,omitempty"`
	You    bool     `json:"you,omitempty"`
	// Unranked marks a row of the wins board that has no win. Its Rank is not for showing.
	Unranked bool `json:"unranked,omitempty"`
}

// Scores returns a board.
func (v *Visit) Scores(q ScoresQuery) (Board, error) {
	b := Board{Game: q.Game.Info().Name, Board: cmp.Or(q.Board, Wins), Period: cmp.Or(q.Period, AllTime), Bots: q.Bots, Rows: []Row{}}
	limit := cmp.Or(q.Limit, 10)
	switch {
	case !slices.Contains(Measures(), b.Board):
		return b, refuse(Invalid, "A board is wins, rating or accuracy.")
	case b.Period != AllTime && b.Period != ThisWeek:
		return b, refuse(Invalid, "A period is all or week.")
	}
	if err := checkRows(limit); err != nil {
		return b, err
	}
	if err := CheckSolved(q.Game); err != nil && b.Board == Accuracy {
		b.Note = err.Error()
		return b, nil
	}
	h, me := v.hall, v.owner().player
	key := TallyKey{Game: b.Game, Bot: b.Bots, Scope: b.Period.scope(h.now())}
	if b.Board == Rated {
		// The board is still worth showing, and the next look tries again.
		v.store.meter.Exempt(func() { _ = h.safe(h.sweeper.sweep(h.store, key, h.now())) })
	}
	name := boardName(b.Board, key)
	top, err := h.store.Top(name, limit)
	if err != nil {
		return b, h.safe(err)
	}
	for _, standing := range top {
		b.Rows = append(b.Rows, b.Board.row(standing, me))
	}
	mine, err := h.store.Standing(name, me)
	if errors.Is(err, ErrMissing) {
		b.Note = v.whyUnranked(b)
		return b, nil
	}
	b.You = new(b.Board.row(mine, me))
	if err == nil && b.You.Unranked {
		b.Note = b.Board.requirement()
	}
	return b, h.safe(err)
}

func checkRows(limit int) error {
	if limit < 1 || limit > MaxRows {
		return refuse(Invalid, "A list has 1 to %d rows.", MaxRows)
	}
	return nil
}

func (v *Visit) whyUnranked(b Board) string {
	var why string
	switch {
	case v.Guest():
		why = "Guests are not ranked: connect with an SSH key."
	case v.me().Hidden:
		why = "An admin has taken you off the boards."
	case b.Bots:
		why = "This board is for programs that play through --json."
	default:
		return b.Board.requirement()
	}
	if len(b.Rows) == 0 {
		why += " " + b.Board.requirement()
	}
	return why
}

// requirement says what it takes to get on a board.
func (m Measure) requirement() string {
	switch m {
	case Rated:
		return "To be ranked, play about 12 rated one-on-one matches, until your rating is no longer provisional."
	case Accuracy:
		return fmt.Sprintf("To be ranked, play %d uncoached two-seat matches to their end, with %d real decisions.", MinJudged, minDecisions)
	}
	return "To be ranked, win a match without the coach."
}

func boardName(measure Measure, key TallyKey) string {
	who := People
	if key.Bot {
		who = "bots"
	}
	return key.Game + "/" + who + "/" + string(measure) + "/" + key.Scope[len(boardScope):]
}

// costUnits is the number of a standing's units in a chance of 1.
const costUnits = 1e5

func (m Measure) row(s Standing, me string) Row {
	row := Row{Rank: s.Rank, Name: s.Name, Score: newScore(s.Played, s.Wins), You: s.Player == me, Unranked: m == Wins && s.Wins == 0}
	if m == Rated {
		row.Rating = new(int(s.Score))
	}
	if m == Accuracy {
		row.Cost = new(float64(-s.Score) / costUnits)
	}
	return row
}

// score is a tally's place on a board, higher being better, if it has one.
// Scores take few distinct values, which is what keeps finding a rank quick.
func (m Measure) score(t Tally, r Rating) (score int64, ranked bool) {
	switch m {
	case Rated:
		return int64(math.Round(r.Value)), !r.provisional()
	case Accuracy:
		cost := t.Cost / float64(t.Decisions) * costUnits
		// Three significant digits are kept.
		step := math.Pow(10, max(math.Floor(math.Log10(cost))-2, 0))
		return -int64(math.Round(cost/step) * step), true
	default:
		return int64(t.Wins), true
	}
}

// covers says whether a tally has enough play for a board.
func (m Measure) covers(t Tally) bool {
	return m == Wins || m == Rated && t.Rated > 0 || m == Accuracy && t.Judged >= MinJudged && t.Decisions >= minDecisions
}
