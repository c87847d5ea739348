package table

import (
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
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

// Lobby returns the lobby as it stands.
func (s *Service) Lobby() (Lobby, error) {
	if s.Clustered() {
		// Another node's notice may be on its way, and this caller will not hear it.
		s.lobbyTables.Notice(LobbyTopic)
		s.lobbyPeople.Notice(presence.Topic)
	}
	lobby, _, err := s.LobbyWithin(0)
	return lobby, err
}

// LobbyWithin may return a lobby that is up to maxAge old, and then calls it outdated.
// With an error, it returns what was last known.
func (s *Service) LobbyWithin(maxAge time.Duration) (_ Lobby, outdated bool, err error) {
	lobby, oldTables, tablesErr := s.lobbyTables.Get(maxAge, s.readTables)
	people, oldPeople, peopleErr := s.lobbyPeople.Get(maxAge, s.readPeople)
	lobby.Online = s.Present.CountHere().People + people.Online
	lobby.Names = people.Names
	return lobby, oldTables || oldPeople, s.Report(errors.Join(tablesErr, peopleErr))
}

// readPeople counts only the people who are on the other nodes alone.
func (s *Service) readPeople() (Lobby, error) {
	names, err := s.Present.Names(lobbyRows)
	if err != nil {
		return Lobby{}, err
	}
	count, err := s.Present.CountElsewhere()
	return Lobby{Names: names, Online: count.People}, err
}

func (s *Service) readTables() (tables Lobby, err error) {
	attended, err := s.rooms.attended()
	if err != nil {
		return tables, err
	}
	attended = slices.DeleteFunc(attended, func(m match.Header) bool { return !m.Open() })
	// Those who asked for anyone at all go first.
	slices.SortStableFunc(attended, func(a, b match.Header) int { return trueFirst(a.Kind == match.Quick, b.Kind == match.Quick) })
	tables.openHeaders = attended[:min(len(attended), lobbyRows)]
	tables.Open = match.Summaries(tables.openHeaders, match.Owner{})
	waiting, err := s.Stored.Tables(s.DB, match.Waiting, lobbyRows)
	if err != nil {
		return tables, err
	}
	for _, m := range waiting {
		if len(tables.Open) == lobbyRows || slices.ContainsFunc(tables.Open, func(s match.Summary) bool { return s.Match == m.ID }) {
			continue
		}
		open := m.Summary(match.Owner{})
		for i, seat := range m.Seats {
			open.Seats[i].Away = seat.Seated()
		}
		tables.Open = append(tables.Open, open)
		tables.openHeaders = append(tables.openHeaders, m)
	}
	playing, err := s.Stored.Tables(s.DB, match.Playing, lobbyRows)
	if err != nil {
		return tables, err
	}
	tables.Playing = match.Summaries(playing, match.Owner{})
	recent, err := s.Stored.Results(s.DB, lobbyResults)
	tables.Recent = match.Summaries(recent, match.Owner{})
	return tables, err
}

// Deserted says that nobody is at an open table, and that its host is not to be seen on another screen.
func (l Lobby) Deserted(table match.Summary) bool {
	return slices.ContainsFunc(table.Seats, func(s match.SeatView) bool { return s.Away }) &&
		!slices.ContainsFunc(table.Seats, func(s match.SeatView) bool { return s.Away && slices.Contains(l.Names, s.Name) })
}

// Wanted lists a lobby's open tables whose people are online, but for the caller's and those of anyone they block.
func (t *Tables) Wanted(lobby Lobby) (tables []match.Summary) {
	me := t.owner()
	unwanted := func(s match.Seat) bool { return s.HeldBy(me) || t.HasBlocked(s.Player) }
	for i, m := range lobby.openHeaders {
		if !lobby.Deserted(lobby.Open[i]) && !slices.ContainsFunc(m.Seats, unwanted) {
			tables = append(tables, lobby.Open[i])
		}
	}
	return tables
}
