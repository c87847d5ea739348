package hall

import (
	"errors"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/match"
)

// Matches reads matches as one viewer sees them, without opening any.
type Matches struct {
	hall   *Hall
	viewer func() match.Owner
	guest  *guestBook
}

// MatchesOf is a stored player's view of matches, or with "" nobody's. It needs no visit.
func (h *Hall) MatchesOf(player string) Matches {
	return Matches{hall: h, viewer: func() match.Owner { return match.Owner{Player: player} }}
}

// History lists the viewer's finished matches, the latest first.
func (ms Matches) History(limit int) ([]match.Summary, error) {
	if err := fault.CheckRows(limit); err != nil {
		return nil, err
	}
	if ms.viewer().Guest != "" {
		finished := headers(ms.guest.current().finished)
		slices.Reverse(finished)
		return match.Summaries(finished[:min(len(finished), limit)], ms.viewer()), nil
	}
	finished, err := ms.hall.store.History(ms.viewer().Player, limit)
	return match.Summaries(finished, ms.viewer()), ms.hall.report(err)
}

// Unfinished lists the matches in which the viewer still has a seat, oldest first.
func (ms Matches) Unfinished() ([]match.Summary, error) {
	mine, err := ms.unfinished()
	if err != nil {
		return nil, ms.hall.report(err)
	}
	list := []match.Summary{}
	for _, header := range mine {
		m, err := ms.hall.readMatch(header.ID)
		if errors.Is(err, fault.ErrMissing) || errors.Is(err, fault.ErrUnreadable) {
			continue
		} else if err != nil {
			return nil, ms.hall.report(err)
		}
		if s := m.Summary(ms.viewer()); s.You >= 0 && m.Status != match.Over && !m.Play.Resigned(s.You) && !ms.hall.lapsed(&m.Header) {
			s.YourMove, s.Scores, s.Begun = m.Asks(s.You), m.Play.Position().Scores(), m.Play.Len() > 0
			list = append(list, s)
		}
	}
	return list, nil
}

func (ms Matches) unfinished() ([]match.Header, error) {
	if ms.viewer().Guest != "" {
		return headers(ms.guest.current().unfinished), nil
	}
	if ms.viewer().Player == "" {
		return nil, nil
	}
	return ms.hall.store.Unfinished(ms.viewer().Player)
}

// readMatch reads a match without opening it.
func (h *Hall) readMatch(id string) (*match.Match, error) {
	if m := h.rooms.unstored(id); m != nil {
		return m, nil
	}
	return h.store.Match(id)
}

// started finds a match by its id, which is too long to guess and so may be shared.
func (ms Matches) started(id string) (*match.Match, error) {
	m, err := ms.hall.readMatch(codes.TidyID(id))
	if err != nil {
		return nil, ms.hall.report(fault.OrMissing(err, "There is no such match. Your history lists yours."))
	}
	if m.Status == match.Waiting {
		return nil, fault.Refuse(fault.Forbidden, "That match has not started.")
	}
	return m, ms.checkDaily(m)
}

// Record returns a match's log, without the seed or a secret choice while it is in play.
func (ms Matches) Record(id string) (record.Record, error) {
	m, err := ms.started(id)
	if err != nil {
		return record.Record{}, err
	}
	return m.Record(ms.hall.now()), nil
}

// Review is the analysis of a finished match.
type Review struct {
	Match   string           `json:"match"`
	Game    string           `json:"game"`
	Options map[string]int   `json:"options,omitempty"`
	Seats   []match.SeatView `json:"seats"`
	Winners []int            `json:"winners"`
	// You is the viewer's seat, or 0 if it had none.
	You int `json:"you"`
	review.Analysis
	// Seated says that You is the viewer's own seat.
	Seated bool `json:"seated"`
	// Opening and Events hold the positions; Events goes with Moments.
	Opening engine.Position `json:"-"`
	Events  []engine.Event  `json:"-"`
}

// Review analyses a match.
func (ms Matches) Review(id string) (*Review, error) {
	m, err := ms.started(id)
	switch {
	case err != nil:
		return nil, err
	case m.Status != match.Over:
		return nil, fault.Refuse(fault.Forbidden, "A review comes once the match is over.")
	case m.Ruling == match.RuledTooLong:
		return nil, fault.Refuse(fault.Forbidden, "That match was stopped with no result, so it has no review.")
	case !m.Reviewable() && match.CheckSolved(m.Game) == nil:
		return nil, fault.Refuse(fault.Forbidden, "In %s, only a match of two seats can be reviewed exactly.", m.Game.Info().Title)
	}
	if err := match.CheckSolved(m.Game); err != nil {
		return nil, err
	}
	s := m.Summary(ms.viewer())
	events := match.EventsFor(m.Play, s.You, 0)
	analysis := review.Analyse(m.Game, m.Play)
	for i, event := range events {
		analysis.Moments[i].Steps = event.Steps
	}
	return &Review{
		Match: s.Match, Game: s.Game, Options: s.Options, Seats: s.Seats, Winners: s.Winners, You: max(s.You, 0), Seated: s.You >= 0,
		Analysis: analysis, Opening: m.Game.Start(len(m.Seats)), Events: events,
	}, nil
}
