package hall

import (
	"errors"
	"iter"
	"strings"
	"time"

	"arcade.example/arcade/engine/record"
)

// deletedName stands for a deleted player in their opponents' matches. It has
// brackets, so nobody can take it.
const deletedName = "(deleted)"

// account is a player's rows, without the finished matches.
type account struct {
	keys       []Key
	tallies    []Tally
	ratings    []Rating
	unfinished []Header
}

func readAccount(r Reader, id string) (a account, err error) {
	if id == "" {
		return a, nil
	}
	if a.keys, err = r.Keys(id); err != nil {
		return a, err
	}
	if a.tallies, err = r.Tallies(id, ""); err != nil {
		return a, err
	}
	if a.ratings, err = r.Ratings(id); err != nil {
		return a, err
	}
	a.unfinished, err = r.Unfinished(id)
	return a, err
}

func (a account) played() (matches int) {
	for _, tally := range a.tallies {
		if strings.HasPrefix(tally.Scope, versusScope) {
			matches += tally.Played
		}
	}
	return matches
}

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
}

// Export returns the player's data.
func (v *Visit) Export() (Export, error) {
	if v.Guest() {
		return Export{}, needsKey()
	}
	me := *v.me()
	a, err := readAccount(v.hall.store, me.ID)
	e := Export{
		Keys: append([]Key{}, a.keys...), Tallies: append([]Tally{}, a.tallies...), Ratings: []ExportRating{},
		Matches: v.hall.exportMatches(me.ID, a.unfinished),
	}
	if me.ID != "" {
		e.Player = &me
	}
	for _, r := range a.ratings {
		e.Ratings = append(e.Ratings, ExportRating{r.Game, r.Bot, r.Value, r.Deviation, r.Volatility, r.Updated})
	}
	return e, v.hall.safe(err)
}

func (h *Hall) exportMatches(player string, unfinished []Header) iter.Seq2[ExportMatch, error] {
	return func(yield func(ExportMatch, error) bool) {
		// A match that ends meanwhile shifts the pages, and would come twice.
		seen := map[string]bool{}
		page := unfinished
		for offset := 0; offset == 0 || len(page) > 0; offset += MaxRows {
			for _, header := range page {
				m, err := h.store.Match(header.ID)
				if errors.Is(err, ErrMissing) || seen[header.ID] {
					continue
				} else if err != nil {
					yield(ExportMatch{}, h.safe(err))
					return
				}
				seen[m.ID] = true
				if !yield(ExportMatch{m.summary(owner{player: player}), m.record()}, nil) {
					return
				}
			}
			var err error
			if page, err = h.store.History(player, offset, MaxRows); err != nil {
				yield(ExportMatch{}, h.safe(err))
				return
			}
		}
	}
}

// DeleteMe resigns the player's tables and removes all that is stored about
// them. Their opponents keep their matches, against a deleted player.
func (v *Visit) DeleteMe() error {
	if v.Guest() {
		return needsKey()
	}
	if err := v.checkPresent(); err != nil || v.me().ID == "" {
		return err
	}
	return v.hall.safe(v.hall.deletePlayer(v.player.ID))
}

func (h *Hall) deletePlayer(id string) error {
	a, err := readAccount(h.store, id)
	if err != nil {
		return err
	}
	for _, m := range a.unfinished {
		err := h.visitRoom(m.ID, func(r *room) error { return r.withdraw(h.store, owner{player: id}) })
		if err != nil && !errors.Is(err, ErrMissing) {
			return err
		}
	}
	err = h.store.Update(func(tx Tx) error {
		if err := tx.ForgetSeats(id, deletedName); err != nil {
			return err
		}
		return tx.DeletePlayer(id)
	})
	if err != nil {
		return err
	}
	for _, m := range a.unfinished {
		h.bus.publish(matchTopic(m.ID))
	}
	h.tellKeys(a.keys)
	return nil
}
