package hall

import (
	"cmp"

	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/social"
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
func (h *Handle) Outcome() (o Outcome, err error) {
	v, m := h.visit, h.room.match.Load()
	you := h.seat(m)
	if you < 0 || m.Status != match.Over {
		return o, nil
	}
	me, other := m.Seats[you], m.Seats[len(m.Seats)-1-you]
	if m.Daily != "" {
		result, err := v.hall.Calendar.Result(m, v.Account.Player().Hidden)
		if err != nil {
			return o, err
		}
		o.Daily = &result
	}
	if me.Player == "" {
		return o, nil
	}
	if len(m.Seats) == 2 && other.Player != "" {
		var score social.HeadToHead
		if score, err = v.store.HeadToHead(me.Player, other.Player); err == nil {
			o.Rival = &social.Rival{Name: other.Name, HeadToHead: score}
		}
	}
	record, recordErr := v.store.Progress(me.Player)
	o.Badges = progress.EarnedIn(v.hall.config.Games, record, m.ID)
	return o, v.hall.report(cmp.Or(err, recordErr))
}
