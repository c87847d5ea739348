package tui

import (
	"fmt"
	"slices"
	"strings"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/words"
	"arcade.example/arcade/tui/internal/canvas"
)

const keyWatch key = "w"

// mostQuickRows is how many games get a row each. Any more share one, to leave room for the tables.
const mostQuickRows = 4

// lobby is the ways to play other people, and the tables as they change.
type lobby struct {
	base
	cursor
	online, people string
	offers         []offer
	// fixed is how many of the offers are not tables.
	fixed int
	// quick indexes the game on the shared row, if sharedQuick says that there is one.
	quick       int
	sharedQuick bool
	// labelWidth is the room for a cursor and the longest label.
	labelWidth int
}

// offer is a line of the lobby.
type offer struct {
	label, detail string
	// verb is what enter does, and code is set for a table.
	verb, code string
	open       func()
}

func (s *lobby) title() (string, string) { return "LOBBY", s.online }

func (s *lobby) hide() { s.m.visit.Unfollow(hall.LobbyFeed) }

func (s *lobby) refresh() {
	visit := s.m.visit
	visit.Follow(hall.LobbyFeed)
	now, err := visit.Lobby()
	s.m.ok(err)
	s.online, s.people = fmt.Sprint(now.Online, " online"), strings.Join(now.Names, ", ")
	if s.offers == nil {
		s.offers = s.ways()
		s.fixed = len(s.offers)
	}
	chosen := s.offers[s.at].code
	s.offers = s.offers[:s.fixed]
	for _, table := range slices.Concat(now.Open, now.Playing) {
		s.offers = append(s.offers, s.tableOffer(table))
	}
	s.labelWidth = labelWidth + 1
	for _, o := range s.offers {
		s.labelWidth = max(s.labelWidth, canvas.Width(o.label)+3)
	}
	if chosen != "" {
		// The cursor follows its table, and never slides onto another.
		s.at = max(slices.IndexFunc(s.offers, func(o offer) bool { return o.code == chosen }), 0)
	}
}

func (s *lobby) ways() []offer {
	m := s.m
	var ways []offer
	games := m.games.Games()
	if s.sharedQuick = len(games) > mostQuickRows; s.sharedQuick {
		games = games[s.quick : s.quick+1]
	}
	for _, game := range games {
		title := game.Info().Title
		way := offer{label: "Quick " + title, detail: "play whoever waits", verb: "play", open: func() { m.play(m.visit.Tables.Quick(game)) }}
		if s.sharedQuick {
			way.label, way.detail = "Quick match", title
		}
		ways = append(ways, way)
	}
	byCode := func(verb string, open func(code string) (*hall.Handle, error)) func() {
		return func() {
			m.prompt("Type the table's code.", verb, func(code string) error {
				handle, err := open(code)
				if err == nil {
					m.push(newGame(m, handle))
				}
				return err
			})
		}
	}
	return append(ways,
		offer{label: "Host a table", detail: "2 to 6 seats", verb: "pick", open: func() { m.push(newHostForm(m)) }},
		offer{label: "Join by code", detail: "sit with a friend", verb: "pick", open: byCode("join", m.visit.Tables.Join)},
		offer{label: "Watch by code", detail: "look on", verb: "pick", open: byCode("watch", m.visit.Tables.Watch)},
	)
}

func (s *lobby) tableOffer(table match.Summary) offer {
	title := words.TitleOf(s.m.games, table.Game, nil)
	o := offer{code: table.Code, verb: "watch", label: title + " in play", detail: words.BriefCompany(table)}
	open := s.m.visit.Tables.Watch
	if table.Status == match.Waiting {
		o.verb, o.label, open = "join", fmt.Sprintf("%s %d/%d", title, words.Taken(table.Seats), len(table.Seats)), s.m.visit.Tables.Join
		o.detail = words.Clock(table) + " · " + o.detail + pick(words.Deserted(table), " (away)", "")
	} else if slices.ContainsFunc(table.Seats, func(seat match.SeatView) bool { return seat.Name == s.m.name }) {
		o.verb, open = "sit down", s.m.visit.Tables.Join
	}
	if len(table.Options) > 0 {
		o.detail = words.HouseRules(table.Options) + " · " + o.detail
	}
	o.open = func() { s.m.play(open(table.Code)) }
	return o
}

func (s *lobby) bind(b *bindings) {
	chosen := s.offers[s.at]
	b.pair(keyUp, keyDown, "move")
	b.add(keyChoose, chosen.verb)
	if s.sharedQuick && s.at == 0 {
		b.pair(keyLeft, keyRight, "game")
	}
	if chosen.verb == "join" {
		b.add(keyWatch, "watch")
	}
	b.add(keyBack, "back")
}

func (s *lobby) press(k key) {
	switch k {
	case keyChoose:
		s.offers[s.at].open()
	case keyLeft, keyRight:
		s.quick = turn(s.quick, k, len(s.m.games.Games()))
		copy(s.offers, s.ways())
	case keyWatch:
		s.m.play(s.m.visit.Tables.Watch(s.offers[s.at].code))
	case keyBack:
		s.m.pop()
	default:
		s.move(k, len(s.offers))
	}
}

func (s *lobby) draw(c *canvas.Canvas) {
	end := c.Row() + c.Left()
	breathe(c)
	for i := range s.fixed {
		s.drawOffer(c, i)
	}
	c.End()
	drawHeading(c, "Tables")
	tables := len(s.offers) - s.fixed
	if tables == 0 {
		c.Space(2).Wrap(canvas.Plain, "It's quiet, so the best seats are free. Host a table and send a friend its line, or try a quick match: the computer steps in if nobody comes.")
	}
	from, to := cursor{s.at - s.fixed}.window(tables, c.Left()-3)
	for i := from; i < to; i++ {
		s.drawOffer(c, s.fixed+i)
	}
	if to < tables {
		c.Space(2).Text(canvas.Dim, "↓ ").Number(canvas.Dim, tables-to, 0).Text(canvas.Dim, " more")
	}
	c.SkipTo(min(c.Row()+1, end-2))
	drawHeading(c, "Here now")
	c.Space(2).Wrap(canvas.Blue, s.people)
}

func (s *lobby) drawOffer(c *canvas.Canvas, i int) {
	o := &s.offers[i]
	c.Text(s.point(c, i), o.label)
	// In a narrow window, one long label must not cost every row its detail.
	column := pick(c.Wide(), s.labelWidth, labelWidth+1)
	if s.sharedQuick && i == 0 {
		drawChoice(c.To(column-2), o.detail, s.at == 0)
		c.End()
		return
	}
	c.Space(1).To(column)
	if o.code == "" {
		c.Text(canvas.Dim, o.detail).End()
		return
	}
	if c.Wide() {
		c.Text(canvas.Dim, o.code).Space(2)
	}
	c.Text(canvas.Plain, o.detail).End()
}

// drawHeading starts a part of a screen.
func drawHeading(c *canvas.Canvas, heading string) {
	c.Text(canvas.Violet|canvas.Bold, heading).Space(1).Fill(canvas.Dim, "·", c.Width).End()
}
