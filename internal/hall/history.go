package hall

import (
	"errors"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/engine/review"
)

// History lists the visitor's finished matches, the latest first.
func (v *Visit) History(limit int) ([]Summary, error) {
	if err := checkRows(limit); err != nil {
		return nil, err
	}
	if v.Guest() {
		finished := headers(v.reckon().finished)
		slices.Reverse(finished)
		return summaries(finished[:min(len(finished), limit)], v.owner()), nil
	}
	finished, err := v.hall.store.History(v.me().ID, limit)
	return summaries(finished, v.owner()), v.hall.safe(err)
}

func summaries(matches []Header, viewer owner) []Summary {
	list := make([]Summary, len(matches))
	for i := range matches {
		list[i] = matches[i].summary(viewer)
	}
	return list
}

// Unfinished lists the matches in which the visitor still has a seat, oldest first.
func (v *Visit) Unfinished() ([]Summary, error) {
	mine, err := v.unfinished()
	if err != nil {
		return nil, v.hall.safe(err)
	}
	list := []Summary{}
	for _, header := range mine {
		m, err := v.hall.match(header.ID)
		if errors.Is(err, ErrMissing) || errors.Is(err, ErrUnreadable) {
			continue
		} else if err != nil {
			return nil, v.hall.safe(err)
		}
		if s := m.summary(v.owner()); s.You >= 0 && m.Status != Over && !m.Play.Resigned(s.You) {
			s.YourMove, s.Scores, s.Begun = m.asks(s.You), m.Play.Position().Scores(), m.Play.Len() > 0
			list = append(list, s)
		}
	}
	return list, nil
}

func (v *Visit) unfinished() ([]Header, error) {
	if v.Guest() {
		return headers(v.reckon().unfinished), nil
	}
	if v.me().ID == "" {
		return nil, nil
	}
	return v.hall.store.Unfinished(v.player.ID)
}

// match reads a match without opening it.
func (h *Hall) match(id string) (*Match, error) {
	h.mu.Lock()
	r := h.rooms[id]
	h.mu.Unlock()
	if r != nil {
		if m := r.match.Load(); m != nil && !m.stored() {
			return m, nil
		}
	}
	return h.store.Match(id)
}

// started finds a match by its id, which is too long to guess and so may be shared.
func (v *Visit) started(id string) (*Match, error) {
	m, err := v.hall.match(tidyID(id))
	if err != nil {
		return nil, v.hall.safe(orMissing(err, "There is no such match. Your history lists yours."))
	}
	if m.Status == Waiting {
		return nil, refuse(Forbidden, "That match has not started.")
	}
	return m, nil
}

// Record returns a match's log, without the seed or a secret choice while it is in play.
func (v *Visit) Record(id string) (record.Record, error) {
	m, err := v.started(id)
	if err != nil {
		return record.Record{}, err
	}
	return m.record(), nil
}

// Review is the analysis of a finished two-seat match.
type Review struct {
	Match   string     `json:"match"`
	Game    string     `json:"game"`
	Seats   []SeatView `json:"seats"`
	Winners []int      `json:"winners"`
	// You is the visit's seat, or 0 if it had none.
	You int `json:"you"`
	review.Review
	// Seated says that You is the visit's own seat.
	Seated bool `json:"seated"`
	// Opening and Events hold the positions; Events goes with Moments.
	Opening engine.Position `json:"-"`
	Events  []engine.Event  `json:"-"`
}

// Review analyses a match.
func (v *Visit) Review(id string) (*Review, error) {
	m, err := v.started(id)
	switch {
	case err != nil:
		return nil, err
	case m.Status != Over:
		return nil, refuse(Forbidden, "A review comes once the match is over.")
	case len(m.Seats) != 2:
		return nil, refuse(Forbidden, "Only a match of two seats can be reviewed exactly.")
	}
	if err := CheckSolved(m.Game); err != nil {
		return nil, err
	}
	s := m.summary(v.owner())
	return &Review{
		Match: s.Match, Game: s.Game, Seats: s.Seats, Winners: s.Winners, You: max(s.You, 0), Seated: s.You >= 0,
		Review: review.Of(m.Game, m.Play), Opening: m.Game.Start(2), Events: m.Play.Events(0),
	}, nil
}
