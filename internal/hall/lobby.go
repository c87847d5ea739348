package hall

import (
	"cmp"
	"maps"
	"slices"
)

// Lobby is who is online and what is being played. Everyone shares its lists,
// so they must not be changed.
type Lobby struct {
	// Online counts the people on all nodes, and Names lists the newest.
	Online int      `json:"online"`
	Names  []string `json:"names"`
	// Open has the tables at which someone waits first, and then the newest of the rest.
	Open    []Summary `json:"open"`
	Playing []Summary `json:"playing"`
}

// lobby is the parts of the Lobby, which change apart.
type lobby struct {
	tables snapshot[lobbyTables]
	people snapshot[lobbyPeople]
}

type lobbyTables struct{ open, playing []Summary }

type lobbyPeople struct {
	names     []string
	elsewhere int
}

func newLobby(h *Hall) *lobby {
	l := &lobby{tables: snapshot[lobbyTables]{read: h.readTables}, people: snapshot[lobbyPeople]{read: h.readPeople}}
	h.bus.follow(lobbyTopic, &l.tables)
	h.bus.follow(peopleTopic, &l.people)
	return l
}

// Lobby returns the lobby as it stands.
func (v *Visit) Lobby() (Lobby, error) {
	h := v.hall
	tables, tablesErr := h.lobby.tables.get(v, LobbyFeed)
	people, peopleErr := h.lobby.people.get(v, LobbyFeed)
	return Lobby{h.peopleHere() + people.elsewhere, people.names, tables.open, tables.playing}, h.safe(cmp.Or(tablesErr, peopleErr))
}

// Online counts the people on all nodes: those elsewhere as last known, if the store is away.
func (v *Visit) Online() int {
	h := v.hall
	if !h.clustered() {
		return h.peopleHere()
	}
	people, err := h.lobby.people.get(v, OnlineFeed)
	_ = h.safe(err)
	return h.peopleHere() + people.elsewhere
}

func (h *Hall) readPeople() (people lobbyPeople, err error) {
	visits, err := h.peers.Elsewhere(lobbyRows)
	if err != nil {
		return people, err
	}
	visits = append(visits, h.newestPeople(lobbyRows)...)
	slices.SortFunc(visits, newestFirst)
	for _, visit := range visits {
		if len(people.names) < lobbyRows && !slices.Contains(people.names, visit.Name) {
			people.names = append(people.names, visit.Name)
		}
	}
	count, err := h.peers.CountElsewhere()
	people.elsewhere = count.People
	return people, err
}

func (h *Hall) readTables() (tables lobbyTables, err error) {
	attended, err := h.attendedTables()
	if err != nil {
		return tables, err
	}
	// Those who asked for anyone at all go first.
	slices.SortStableFunc(attended, func(a, b Header) int { return trueFirst(a.Kind == Quick, b.Kind == Quick) })
	tables.open = summaries(attended[:min(len(attended), lobbyRows)], owner{})
	waiting, err := h.store.Tables(Waiting, lobbyRows)
	if err != nil {
		return tables, err
	}
	for _, m := range waiting {
		if len(tables.open) == lobbyRows || slices.ContainsFunc(tables.open, func(s Summary) bool { return s.Match == m.ID }) {
			continue
		}
		s := m.summary(owner{})
		for i, seat := range m.Seats {
			s.Seats[i].Away = seat.seated()
		}
		tables.open = append(tables.open, s)
	}
	playing, err := h.store.Tables(Playing, lobbyRows)
	tables.playing = summaries(playing, owner{})
	return tables, err
}

// attendedTables lists the public and quick tables at which someone sits and waits, on any node, oldest first.
func (h *Hall) attendedTables() ([]Header, error) {
	tables, err := h.peers.Attended()
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	rooms := slices.Collect(maps.Keys(h.waiting))
	h.mu.Unlock()
	for _, r := range rooms {
		// A table that cannot be read is passed over.
		if m, err := r.read(); err == nil && m.Status == Waiting && r.crowd.anySeated() {
			tables = append(tables, m.Header)
		} else if m.Status != Waiting {
			h.mu.Lock()
			delete(h.waiting, r)
			h.mu.Unlock()
		}
	}
	slices.SortFunc(tables, func(a, b Header) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return slices.CompactFunc(tables, func(a, b Header) bool { return a.ID == b.ID }), nil
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
