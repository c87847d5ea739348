package hall

import (
	"errors"
	"iter"
	"time"

	"arcade.example/arcade/engine/record"
)

// Export is everything stored about a player.
type Export struct {
	// Player is nil if nothing is stored.
	Player  *Player        `json:"player"`
	Keys    []Key          `json:"keys"`
	Tallies []Tally        `json:"tallies"`
	Ratings []ExportRating `json:"ratings"`
	// Matches reads the matches a page at a time, for there may be very many.
	Matches iter.Seq2[ExportMatch, error] `json:"-"`
}

// ExportRating is a rating at full precision.
type ExportRating struct {
	Game       string    `json:"game"`
	Bot        bool      `json:"bot"`
	Value      float64   `json:"value"`
	Deviation  float64   `json:"deviation"`
	Volatility float64   `json:"volatility"`
	Updated    time.Time `json:"updated"`
}

// ExportMatch is a match with its log.
type ExportMatch struct {
	Summary
	Record record.Record `json:"record"`
	// SetAside marks a match that cannot be read. Only its Match is set.
	SetAside bool `json:"-"`
}

// Export returns the player's data.
func (v *Visit) Export() (Export, error) {
	if v.Guest() {
		return Export{}, needsKey()
	}
	me := *v.me()
	a, err := readAccount(v.hall.store, me.ID, "")
	e := Export{
		Keys: append([]Key{}, a.keys...), Tallies: append([]Tally{}, a.tallies...), Ratings: []ExportRating{},
		Matches: v.hall.exportMatches(me.ID, a.seats),
	}
	if me.ID != "" {
		e.Player = &me
	}
	for _, r := range a.ratings {
		e.Ratings = append(e.Ratings, ExportRating{r.Game, r.Bot, r.Value, r.Deviation, r.Volatility, r.Updated})
	}
	return e, v.hall.safe(err)
}

func (h *Hall) exportMatches(player string, held []HeldSeat) iter.Seq2[ExportMatch, error] {
	return func(yield func(ExportMatch, error) bool) {
		// One of these may end meanwhile, and would come twice.
		unfinished := map[string]bool{}
		for _, seat := range held {
			unfinished[seat.Match] = true
			if !h.exportMatch(seat.Match, player, yield) {
				return
			}
		}
		for last := (Ending{}); ; {
			page, err := h.store.Finished(player, last, MaxRows)
			if err != nil {
				yield(ExportMatch{}, h.safe(err))
			}
			if len(page) == 0 {
				return
			}
			for _, last = range page {
				if !unfinished[last.Match] && !h.exportMatch(last.Match, player, yield) {
					return
				}
			}
		}
	}
}

func (h *Hall) exportMatch(id, player string, yield func(ExportMatch, error) bool) (more bool) {
	m, err := h.store.Match(id)
	switch {
	case errors.Is(err, ErrMissing):
		return true
	case errors.Is(err, ErrUnreadable):
		return yield(ExportMatch{Summary: Summary{Match: id}, SetAside: true}, nil)
	case err != nil:
		yield(ExportMatch{}, h.safe(err))
		return false
	}
	return yield(ExportMatch{Summary: m.summary(owner{player: player}), Record: m.record()}, nil)
}
