package table

import (
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/pubsub"
)

const (
	// lobbyRows is the length of each of the lobby's lists, but for its results.
	lobbyRows    = 50
	lobbyResults = 10
)

// Lobby is who is online and what is being played. Everyone shares its lists,
// so they must not be changed.
type Lobby struct {
	// Online counts the people on all nodes, and Names lists the newest.
	Online int      `json:"online"`
	Names  []string `json:"names"`
	// Open has the tables at which someone waits first, and then the newest of the rest.
	Open    []match.Summary `json:"open"`
	Playing []match.Summary `json:"playing"`
	// Recent has the last tables to end, the latest first.
	Recent []match.Summary `json:"recent"`
	// openHeaders goes with Open.
	openHeaders []match.Header
}

// lobby is the parts of the Lobby, which change apart.
type lobby struct {
	tables pubsub.Snapshot[lobbyTables]
	people pubsub.Snapshot[lobbyPeople]
}

type lobbyTables struct {
	open, playing, recent []match.Summary
	openHeaders           []match.Header
}

type lobbyPeople struct {
	names     []string
	elsewhere int
}

func newLobby(s *Service) *lobby {
	l := &lobby{}
	l.tables.Read = s.readTables
	l.people.Read = s.readPeople
	for _, topic := range []pubsub.Topic{LobbyTopic, delayedTopic, account.Topic} {
		s.Bus.Follow(topic, &l.tables)
	}
	s.Bus.Follow(presence.Topic, &l.people)
	return l
}

// Lobby returns the lobby as it stands.
func (s *Service) Lobby() (Lobby, error) {
	if s.Clustered() {
		// Another node's notice may be on its way, and this caller will not hear it.
		s.lobby.tables.Notice(LobbyTopic)
		s.lobby.people.Notice(presence.Topic)
	}
	lobby, _, err := s.LobbyWithin(0)
	return lobby, err
}

// LobbyWithin may return a lobby that is up to maxAge old, and then calls it outdated.
// With an error, it returns what was last known.
func (s *Service) LobbyWithin(maxAge time.Duration) (_ Lobby, outdated bool, err error) {
	tables, oldTables, tablesErr := s.lobby.tables.Get(maxAge)
	people, oldPeople, peopleErr := s.lobby.people.Get(maxAge)
	online := s.Present.CountHere().People + people.elsewhere
	lobby := Lobby{online, people.names, tables.open, tables.playing, tables.recent, tables.openHeaders}
	return lobby, oldTables || oldPeople, s.Report(errors.Join(tablesErr, peopleErr))
}

func (s *Service) readPeople() (lobbyPeople, error) {
	names, err := s.Present.Names(lobbyRows)
	if err != nil {
		return lobbyPeople{}, err
	}
	count, err := s.Present.CountElsewhere()
	return lobbyPeople{names, count.People}, err
}

func (s *Service) readTables() (tables lobbyTables, err error) {
	attended, err := s.rooms.attended()
	if err != nil {
		return tables, err
	}
	attended = slices.DeleteFunc(attended, func(m match.Header) bool { return !m.Open() })
	// Those who asked for anyone at all go first.
	slices.SortStableFunc(attended, func(a, b match.Header) int { return trueFirst(a.Kind == match.Quick, b.Kind == match.Quick) })
	tables.openHeaders = attended[:min(len(attended), lobbyRows)]
	tables.open = match.Summaries(tables.openHeaders, match.Owner{})
	waiting, err := s.Stored.Tables(s.DB, match.Waiting, lobbyRows)
	if err != nil {
		return tables, err
	}
	for _, m := range waiting {
		if len(tables.open) == lobbyRows || slices.ContainsFunc(tables.open, func(s match.Summary) bool { return s.Match == m.ID }) {
			continue
		}
		open := m.Summary(match.Owner{})
		for i, seat := range m.Seats {
			open.Seats[i].Away = seat.Seated()
		}
		tables.open = append(tables.open, open)
		tables.openHeaders = append(tables.openHeaders, m)
	}
	playing, err := s.Stored.Tables(s.DB, match.Playing, lobbyRows)
	if err != nil {
		return tables, err
	}
	tables.playing = match.Summaries(playing, match.Owner{})
	recent, err := s.Stored.Results(s.DB, lobbyResults)
	tables.recent = match.Summaries(recent, match.Owner{})
	return tables, err
}

// Deserted says that nobody is at an open table, and that its host is not to be seen on another screen.
func (l Lobby) Deserted(table match.Summary) bool {
	return slices.ContainsFunc(table.Seats, func(s match.SeatView) bool { return s.Away }) &&
		!slices.ContainsFunc(table.Seats, func(s match.SeatView) bool { return s.Away && slices.Contains(l.Names, s.Name) })
}

// Wanted lists a lobby's open tables whose people are online, but for the visitor's and those of anyone they block.
func (t *Tables) Wanted(lobby Lobby) (tables []match.Summary) {
	me := t.owner()
	for i, m := range lobby.openHeaders {
		if !lobby.Deserted(lobby.Open[i]) && !slices.ContainsFunc(m.Seats, func(s match.Seat) bool { return s.HeldBy(me) || t.HasBlocked(s.Player) }) {
			tables = append(tables, lobby.Open[i])
		}
	}
	return tables
}
