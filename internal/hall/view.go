package hall

import (
	"fmt"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
)

// View is a match as one visit may see it: no seed before the end, and no
// secret choice. It never changes once returned.
type View struct {
	Match string
	// Code and Invite, the line to paste to a friend, are empty in a solo match.
	Code   string
	Invite string
	Game   engine.Game
	Kind   Kind
	Status Status
	Seats  []SeatView
	// You is the visit's seat, or -1. It may change when the match starts.
	You int
	// Host says that the visit may fill a waiting table with computers.
	Host bool
	// Fleeting says that a seat at this waiting table lasts only while it is open.
	Fleeting bool
	Position engine.Position
	// Decision is what Move and Cut must name.
	Decision int
	// Legal is empty unless the visit is being asked.
	Legal []engine.Action
	// Len is the number of events so far.
	Len        int
	Commitment string
	// Seed and Winners are set once the match is over.
	Seed    string
	Winners []int
	// Deadline ends the open decision, or a waiting table. It is zero if nothing runs out.
	Deadline   time.Time
	Clock      time.Duration
	Spectators int
	// Rematch is the code of the next table, once someone has asked for one.
	Rematch string
	// Declined names the others who have said no: to the rematch that this table
	// is, or once it is over to the next. NoRematch says that they all have.
	Declined  []string
	NoRematch bool
	Coached   bool
	// Reviewable says that the match is over and has a review.
	Reviewable bool
	// Ruling is what the finished match counted for.
	Ruling Ruling
	// Note says what the player may not expect: what a finished match did not
	// count for, or that a resumed one is not at the level that was asked for.
	Note string

	play engine.Match
}

// SeatView is a seat as everyone may see it.
type SeatView struct {
	Name  string       `json:"name"`
	Kind  record.Kind  `json:"kind"`
	Level engine.Level `json:"level,omitempty"`
	Guest bool         `json:"guest,omitempty"`
	Free  bool         `json:"free,omitempty"`
	// Invited is a rematch's seat whose player has yet to accept.
	Invited bool `json:"invited,omitempty"`
	// Away is a person who does not have the table open.
	Away bool `json:"away,omitempty"`
	// Choosing is a person whose answer the match is waiting for.
	Choosing bool `json:"choosing,omitempty"`
	Resigned bool `json:"resigned,omitempty"`
	// TimedOut says that it was the clock that resigned.
	TimedOut bool `json:"timed_out,omitempty"`
}

// Events returns the events after the first skip, oldest first.
func (v View) Events(skip int) []engine.Event { return v.play.Events(skip) }

// View returns the match as it stands, or as last known if the store is away.
func (h *Handle) View() View {
	hall := h.visit.hall
	m, err := h.room.read()
	_ = hall.safe(err)
	view := View{
		Match: m.ID, Code: m.Code, Game: m.Game, Kind: m.Kind, Status: m.Status,
		Seats: m.seatViews(), You: h.seat(m), Clock: m.Clock, Rematch: m.Rematch, Coached: m.coached(),
		Position: m.Play.Position(), Decision: m.Play.Decision(), Len: m.Play.Len(), play: m.Play,
		Commitment: h.commitment, Declined: h.declined(m),
	}
	view.Host, view.Fleeting = m.Status == Waiting && view.You == m.host(), m.needsPresence()
	if view.You >= 0 && h.visit.bot {
		view.Seats[view.You].Kind = record.Bot
	}
	if level := m.Seats[1].Level; m.Status == Playing && h.wanted != "" && level != h.wanted {
		view.Note = fmt.Sprintf("This is your unfinished match against %s. Finish or resign it to play %s.", level, h.wanted)
	}
	if m.asks(view.You) {
		view.Legal = view.Position.Legal(view.You)
	}
	if m.Status == Over {
		view.Seed, view.Winners, view.Reviewable = m.Seed.String(), m.Winners, m.reviewable()
		view.Ruling, view.Note, view.NoRematch = m.Ruling, m.rulingNote(), m.allDeclined(view.You)
	} else {
		view.Deadline = m.Deadline
	}
	for i := range view.Seats {
		view.Seats[i].Choosing = m.Seats[i].person() && m.asks(i)
		view.Seats[i].Resigned = m.Play.Resigned(i)
	}
	if m.Kind != Solo {
		view.Invite = "ssh -t " + hall.config.Address + " join " + m.Code
		var present []bool
		present, view.Spectators = h.room.attendance(m)
		for i, seat := range m.Seats {
			view.Seats[i].Away = seat.person() && !present[i]
		}
	}
	return view
}

func (h *Header) seatViews() []SeatView {
	views := make([]SeatView, len(h.Seats))
	for i, s := range h.Seats {
		views[i] = SeatView{Name: s.Name, Kind: s.kind(), Level: s.Level, Guest: s.Guest != "", Free: s.free(), Invited: s.Invited}
	}
	for _, step := range h.Resignations {
		views[step.Seat].Resigned, views[step.Seat].TimedOut = true, step.Timeout
	}
	return views
}

func (h *Header) coached() bool {
	return slices.ContainsFunc(h.Seats, func(s Seat) bool { return s.Coached })
}

// Summary is a match in a list.
type Summary struct {
	Match string `json:"match"`
	Code  string `json:"code,omitempty"`
	Game  string `json:"game"`
	// Options has the house rules, if there are any.
	Options map[string]int `json:"options,omitempty"`
	Kind    Kind           `json:"kind"`
	Status  Status         `json:"status"`
	Seats   []SeatView     `json:"seats"`
	// You is the visit's seat. It is -1 in the lobby, which everyone shares.
	You      int  `json:"you"`
	YourMove bool `json:"your_move,omitempty"`
	// Begun says that an unfinished match has had a move.
	Begun bool `json:"begun,omitempty"`
	// Scores is absent in the lobby, and Winners until the match is over.
	Scores       []int     `json:"scores,omitempty"`
	Winners      []int     `json:"winners,omitzero"`
	Ruling       Ruling    `json:"ruling,omitempty"`
	Note         string    `json:"note,omitempty"`
	Reviewable   bool      `json:"-"`
	Coached      bool      `json:"coached,omitempty"`
	ClockSeconds int       `json:"clock_seconds,omitempty"`
	Deadline     time.Time `json:"deadline,omitzero"`
	Created      time.Time `json:"created"`
	Ended        time.Time `json:"ended,omitzero"`
}

// Won says whether the visit's seat is among the winners.
func (s Summary) Won() bool { return slices.Contains(s.Winners, s.You) }

func (h *Header) summary(viewer owner) Summary {
	info := h.Game.Info()
	s := Summary{
		Match: h.ID, Code: h.Code, Game: info.Name, Options: info.HouseRules(), Kind: h.Kind, Status: h.Status,
		Seats: h.seatViews(), You: h.seatOf(viewer), Coached: h.coached(),
		ClockSeconds: int(h.Clock.Seconds()), Created: h.Created, Ended: h.Ended,
	}
	if h.Status == Over {
		s.Scores, s.Winners = h.Scores, append([]int{}, h.Winners...)
		s.Ruling, s.Note, s.Reviewable = h.Ruling, h.rulingNote(), h.reviewable()
	} else {
		s.Deadline = h.Deadline
	}
	return s
}
