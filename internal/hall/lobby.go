package hall

import (
	"cmp"
	"slices"
	"time"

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

func newLobby(h *Hall) *lobby {
	l := &lobby{}
	l.tables.Read, l.people.Read = h.readTables, h.readPeople
	h.bus.Follow(lobbyTopic, &l.tables)
	h.bus.Follow(delayedTopic, &l.tables)
	h.bus.Follow(linksTopic, &l.tables)
	h.bus.Follow(presence.Topic, &l.people)
	return l
}

// Lobby returns the lobby as it stands. It needs no visit.
func (h *Hall) Lobby() (Lobby, error) {
	if h.clustered() {
		// Another node's notice may be on its way, and this caller will not hear it.
		h.lobby.tables.Notice(lobbyTopic)
		h.lobby.people.Notice(presence.Topic)
	}
	lobby, _, err := h.lobbyWithin(0)
	return lobby, err
}

func (h *Hall) lobbyWithin(maxAge time.Duration) (_ Lobby, outdated bool, err error) {
	tables, oldTables, tablesErr := h.lobby.tables.Get(maxAge)
	people, oldPeople, peopleErr := h.lobby.people.Get(maxAge)
	online := h.present.CountHere().People + people.elsewhere
	lobby := Lobby{online, people.names, tables.open, tables.playing, tables.recent, tables.openHeaders}
	return lobby, oldTables || oldPeople, h.report(cmp.Or(tablesErr, peopleErr))
}

// Lobby is Hall.Lobby. A follower may get one that is up to feedRest old, and is then told to look again.
func (v *Visit) Lobby() (Lobby, error) {
	feed := v.hall.feeds[LobbyFeed]
	if !feed.Has(v.mailbox) {
		return v.hall.Lobby()
	}
	lobby, outdated, err := v.hall.lobbyWithin(feedRest)
	if outdated {
		feed.Wake()
	}
	return lobby, err
}

func (h *Hall) readPeople() (lobbyPeople, error) {
	names, namesErr := h.present.Names(lobbyRows)
	count, err := h.peers.CountElsewhere()
	return lobbyPeople{names, count.People}, cmp.Or(namesErr, err)
}

func (h *Hall) readTables() (tables lobbyTables, err error) {
	attended, err := h.rooms.attended()
	if err != nil {
		return tables, err
	}
	attended = slices.DeleteFunc(attended, func(m match.Header) bool { return !m.Open() })
	// Those who asked for anyone at all go first.
	slices.SortStableFunc(attended, func(a, b match.Header) int { return trueFirst(a.Kind == match.Quick, b.Kind == match.Quick) })
	tables.openHeaders = attended[:min(len(attended), lobbyRows)]
	tables.open = match.Summaries(tables.openHeaders, match.Owner{})
	waiting, err := h.store.Tables(match.Waiting, lobbyRows)
	if err != nil {
		return tables, err
	}
	for _, m := range waiting {
		if len(tables.open) == lobbyRows || slices.ContainsFunc(tables.open, func(s match.Summary) bool { return s.Match == m.ID }) {
			continue
		}
		s := m.Summary(match.Owner{})
		for i, seat := range m.Seats {
			s.Seats[i].Away = seat.Seated()
		}
		tables.open, tables.openHeaders = append(tables.open, s), append(tables.openHeaders, m)
	}
	playing, playingErr := h.store.Tables(match.Playing, lobbyRows)
	recent, err := h.store.Results(lobbyResults)
	tables.playing, tables.recent = match.Summaries(playing, match.Owner{}), match.Summaries(recent, match.Owner{})
	return tables, cmp.Or(playingErr, err)
}

// Deserted says that nobody is at an open table, and that its host is not to be seen on another screen.
func (l Lobby) Deserted(table match.Summary) bool {
	return slices.ContainsFunc(table.Seats, func(s match.SeatView) bool { return s.Away }) &&
		!slices.ContainsFunc(table.Seats, func(s match.SeatView) bool { return s.Away && slices.Contains(l.Names, s.Name) })
}

// Wanted lists a lobby's open tables whose people are online, but for the visitor's and those of anyone they block.
func (v *Visit) Wanted(lobby Lobby) (tables []match.Summary) {
	me := v.owner()
	for i, m := range lobby.openHeaders {
		if !lobby.Deserted(lobby.Open[i]) && !slices.ContainsFunc(m.Seats, func(s match.Seat) bool { return s.HeldBy(me) || v.hasBlocked(s.Player) }) {
			tables = append(tables, lobby.Open[i])
		}
	}
	return tables
}
