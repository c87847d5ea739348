package tui

import (
	"fmt"
	"slices"

	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/tui/internal/canvas"
)

// Keys of the lobby.
const (
	keyWatch key = "w"
	keyFind  key = "/"
)

// mostQuickRows is how many games get a row each. Any more share one, to leave room for the tables.
const mostQuickRows = 4

// lobby is the ways to play other people, and the tables, the people and the talk as they change.
type lobby struct {
	base
	cursor
	online string
	// offers has the ways to play up to fixed, then the tables up to firstPerson, and then the people.
	offers             []offer
	fixed, firstPerson int
	// rivals is read on coming into view.
	rivals []social.Rival
	talk   conversation
	// quick indexes the game on the shared row, if sharedQuick says that there is one.
	quick       int
	sharedQuick bool
	// labelWidth is the room for a cursor and the longest label.
	labelWidth int
}

// offer is a line of the lobby.
type offer struct {
	label, detail string
	// verb is what enter does. code is set for a table, and name for a person.
	verb, code, name string
	// here is set for a person who is online.
	here bool
	open func()
}

func (s *lobby) title() (string, string) { return "LOBBY", s.online }

func (s *lobby) hide() {
	s.m.visit.Unfollow(hall.LobbyFeed)
	s.talk.leave()
}

func (s *lobby) overheard() *conversation { return &s.talk }

func (s *lobby) refresh() {
	visit := s.m.visit
	visit.Follow(hall.LobbyFeed)
	now, err := visit.Lobby()
	s.m.ok(err)
	s.online = fmt.Sprint(now.Online, " online")
	if s.talk.talk == nil {
		s.rivals, err = visit.People.Lately()
		s.m.ok(err)
	}
	s.talk.readLobby(visit)
	if s.offers == nil {
		s.offers = s.ways()
		s.fixed = len(s.offers)
	}
	chosen := s.offers[s.at]
	s.offers = s.offers[:s.fixed]
	for _, table := range slices.Concat(now.Open, now.Playing) {
		s.offers = append(s.offers, s.tableOffer(table, now.Deserted(table)))
	}
	s.labelWidth = labelWidth + 1
	for _, o := range s.offers {
		s.labelWidth = max(s.labelWidth, canvas.Width(o.label)+3)
	}
	s.firstPerson = len(s.offers)
	s.addPeople(now.Names)
	if s.at >= s.fixed {
		// The cursor follows its table or person, and never slides onto another.
		s.at = max(slices.IndexFunc(s.offers, func(o offer) bool { return o.code == chosen.code && o.name == chosen.name }), 0)
	}
}

// addPeople lists those whom the player has met lately, and then the rest of those online.
func (s *lobby) addPeople(online []string) {
	add := func(name, detail string) {
		s.offers = append(s.offers, offer{
			label: name, name: name, detail: detail, here: slices.Contains(online, name), verb: "profile", open: func() { s.m.showPlayer(name) },
		})
	}
	for _, rival := range s.rivals {
		add(rival.Name, fmt.Sprintf("%d-%d", rival.Wins, rival.Losses))
	}
	for _, name := range online {
		if name != s.m.name && !slices.ContainsFunc(s.rivals, func(r social.Rival) bool { return r.Name == name }) {
			add(name, "")
		}
	}
	s.offers = append(s.offers, offer{label: s.m.name, name: s.m.name, detail: "you", here: true, verb: "profile", open: func() { s.m.showPlayer(s.m.name) }})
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
	byCode := func(verb string, open func(code string) (*table.Handle, error)) func() {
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
		offer{label: "Tournaments", detail: "arenas and leagues", verb: "pick", open: func() { m.push(&tournaments{base: s.base}) }},
	)
}

func (s *lobby) tableOffer(table match.Summary, deserted bool) offer {
	title := words.TitleOf(s.m.games, table.Game, nil)
	o := offer{code: table.Code, verb: "watch", label: title + " in play", detail: words.BriefCompany(table)}
	open := s.m.visit.Tables.Watch
	if table.Status == match.Waiting {
		o.verb, o.label, open = "join", fmt.Sprintf("%s %d/%d", title, words.Taken(table.Seats), len(table.Seats)), s.m.visit.Tables.Join
		o.detail = words.Clock(table) + " · " + o.detail + pick(deserted, " (away)", "")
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
	b.add(keyPeople, pick(s.at < s.firstPerson, "people", "top"))
	b.add(keyFind, "find")
	s.talk.bind(b)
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
	case keyPeople:
		s.at = pick(s.at < s.firstPerson, s.firstPerson, 0)
	case keyFind:
		s.m.prompt("Type a player's name.", "find", s.m.openPlayer)
	case keyTalk:
		s.m.openTalk(&s.talk)
	case keyBack:
		s.m.pop()
	default:
		s.move(k, len(s.offers))
	}
}
