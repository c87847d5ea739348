package words_test

import (
	"testing"

	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
)

func TestFarewellGivesTheWayBackOnlyToAMatchThatWaits(t *testing.T) {
	seats := []match.SeatView{{Name: "ann"}, {Name: "bob", Resigned: true}}
	for _, c := range []struct {
		view  hall.View
		guest bool
		want  string
	}{
		{hall.View{Kind: match.Solo}, false, "Your match is saved. Back."},
		{hall.View{Kind: match.Public}, false, "Your seat waits, and its clock runs. Back."},
		{hall.View{Kind: match.Public, Status: match.Waiting}, false, "Your seat waits, and play starts once the table is full. Back."},
		{hall.View{Fleeting: true}, true, "You have stopped waiting."},
		{hall.View{}, true, "A guest's match lasts only as long as the connection. To keep your results, run ssh-keygen and reconnect."},
		{hall.View{You: -1}, true, ""},
		{hall.View{You: 1}, false, ""},
		{hall.View{Status: match.Over}, false, ""},
		{hall.View{Status: match.Closed}, false, ""},
	} {
		c.view.Seats = seats
		if got := words.Farewell(c.view, c.guest, "Back."); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestATableIsWordedFromTheVisitorsSeat(t *testing.T) {
	table := match.Summary{Status: match.Playing, You: 1, Scores: []int{30, 12, 40}, Seats: []match.SeatView{
		{Name: "Computer", Kind: record.Computer, Level: "classic"}, {Name: "ann"}, {Name: "bob", Kind: record.Bot},
	}}
	for want, got := range map[string]string{
		"12-40, their move":                words.Progress(table),
		"12-30-40":                         words.Scores(table.Scores, table.You),
		"bob (bot), 1 computer":            words.BriefCompany(table),
		"Computer (classic) and bob (bot)": words.List(words.Company(table.Seats, table.You), "and"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
