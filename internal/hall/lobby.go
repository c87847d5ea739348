package hall

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// Lobby is who is online and what is being played. Everyone shares one, so it
// must not be changed. Its lists hold the newest entries.
type Lobby struct {
	// Online counts the visits on all nodes, and Names lists some of them.
	Online  int       `json:"online"`
	Names   []string  `json:"names"`
	Open    []Summary `json:"open"`
	Playing []Summary `json:"playing"`
}

// lobby reads the Lobby once for each change, however many look at it.
type lobby struct {
	hall     *Hall
	audience audience
	stale    atomic.Bool

	// followMu keeps joining the audience and following the topic together.
	followMu  sync.Mutex
	following atomic.Bool

	mu     sync.Mutex
	latest Lobby
}

func (l *lobby) notice(Topic) {
	l.stale.Store(true)
	l.audience.wake(lobbyPause)
}

// FollowLobby sends the lobby's changes to Notices until stop is called.
func (v *Visit) FollowLobby() (stop func()) {
	v.followLobby(1)
	return sync.OnceFunc(func() { v.followLobby(-min(v.inLobby, 1)) })
}

func (v *Visit) followLobby(change int) {
	if change == 0 {
		return
	}
	v.inLobby += change
	l := v.hall.lobby
	l.followMu.Lock()
	defer l.followMu.Unlock()
	switch wanted := l.audience.add(v.mailbox, change) > 0; {
	case wanted && !l.following.Load():
		v.hall.bus.follow(lobbyTopic, l)
		l.stale.Store(true)
		l.following.Store(true)
	case !wanted:
		l.following.Store(false)
		v.hall.bus.unfollow(lobbyTopic, l)
	}
}

// Lobby returns the lobby as it stands.
func (v *Visit) Lobby() (Lobby, error) {
	l := v.hall.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	// Someone who is not following gets no second chance to be up to date.
	if l.stale.Swap(false) || v.inLobby == 0 {
		latest, err := v.hall.readLobby()
		if err != nil {
			l.stale.Store(true)
			return l.latest, v.hall.safe(err)
		}
		l.latest = latest
	}
	return l.latest, nil
}

func (h *Hall) readLobby() (Lobby, error) {
	visits, online, err := h.online(lobbyRows)
	if err != nil {
		return Lobby{}, err
	}
	l := Lobby{Online: online, Names: []string{}}
	for _, visit := range visits {
		if !slices.Contains(l.Names, visit.Name) {
			l.Names = append(l.Names, visit.Name)
		}
	}
	if l.Open, err = h.listTables(Waiting); err != nil {
		return l, err
	}
	l.Playing, err = h.listTables(Playing)
	return l, err
}

func (h *Hall) listTables(status Status) ([]Summary, error) {
	tables, err := h.store.Tables(status, lobbyRows)
	return summaries(tables, owner{}), err
}

// online lists the newest visits on all nodes, and counts them all.
func (h *Hall) online(limit int) ([]Presence, int, error) {
	visits, elsewhere, err := h.peers.Elsewhere(limit)
	if err != nil {
		return nil, 0, err
	}
	h.mu.Lock()
	here := len(h.visits)
	visits = slices.AppendSeq(slices.Grow(visits, here), maps.Values(h.visits))
	h.mu.Unlock()
	slices.SortFunc(visits, func(a, b Presence) int { return cmp.Or(b.Since.Compare(a.Since), cmp.Compare(a.Visit, b.Visit)) })
	return visits[:min(len(visits), limit)], here + elsewhere, nil
}
