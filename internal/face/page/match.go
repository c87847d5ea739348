package page

import (
	"fmt"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/match"
)

// Match is a match's whole log, with its result and seed once it is over.
func Match(r record.Record) Page {
	seats := make([]match.SeatView, len(r.Seats))
	for i, seat := range r.Seats {
		seats[i] = match.SeatView{Name: seat.Name, Kind: seat.Kind, Level: seat.Level}
	}
	for _, step := range r.Steps {
		if step.Action == engine.Resign {
			seats[step.Seat].Resigned = true
		}
	}
	p := Page{Title: fmt.Sprintf("Match %s: %s, rules version %d.", r.Match, words.WithRules(r.Game, r.Options), r.Rules)}
	p.Add(Fact{"Commitment", r.Commitment}, Fact{"Seats", strings.Join(words.Company(seats, -1), ", ")})
	p.Add(Text(""), stepsTable(r))
	p.Add(Text(""), Fact{"Scores", words.Scores(r.Scores, 0)})
	switch {
	case r.Seed != "":
		p.Add(Text(words.Outcome(seats, -1, r.Winners, r.Scores)), Fact{"Seed", r.Seed})
	case r.Daily != "":
		p.Add(Text("These are the dice of " + r.Daily + ". Their seed is secret until that day is over."))
	default:
		p.Add(Text("The match is still in play, so its seed is secret."))
	}
	return p
}

func stepsTable(r record.Record) Table {
	t := Table{Empty: "Nothing has been played.", Columns: []Column{
		{"Step", "#", Detail}, {"Seat", "Seat", Essential}, {"Action", "Action", Essential}, {"Detail", "Detail", Essential},
	}}
	for i, step := range r.Steps {
		var details []string
		for _, face := range step.Faces {
			details = append(details, strconv.Itoa(face))
		}
		if step.Text != "" {
			details = append(details, strconv.Quote(step.Text))
		}
		if step.Timeout {
			details = append(details, "(out of time)")
		}
		cells := []string{strconv.Itoa(i + 1), r.Seats[step.Seat].Name, string(step.Action), strings.Join(details, " ")}
		t.Rows = append(t.Rows, Row{Cells: cells})
	}
	return t
}
