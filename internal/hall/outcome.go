package hall

import (
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/table"
)

// Outcome is what a finished match means to the visitor, beyond its View.
type Outcome struct {
	// Rival is their score against the other player of a table of two, if both are stored.
	Rival *social.Rival
	Daily *daily.Result
	// Badges are those that the match earned.
	Badges []progress.Badge
}

// Outcome has what could be read, even with an error.
func (v *Visit) Outcome(handle *table.Handle) (o Outcome, err error) {
	m, you := handle.Finished()
	if m == nil {
		return o, nil
	}
	if m.Daily != "" {
		result, err := v.Daily.Result(m)
		if err != nil {
			return o, err
		}
		o.Daily = &result
	}
	me := m.Seats[you]
	if me.Player == "" {
		return o, nil
	}
	if other := m.Seats[len(m.Seats)-1-you]; len(m.Seats) == 2 && other.Player != "" {
		score, err := social.ReadHeadToHead(v.caller.DB, me.Player, other.Player)
		if err != nil {
			return o, v.caller.Report(err)
		}
		o.Rival = &social.Rival{Name: other.Name, HeadToHead: score}
	}
	record, err := v.Progress.Record()
	o.Badges = progress.EarnedIn(v.caller.Games, record, m.ID)
	return o, err
}
