package presence

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/pubsub"
)

// Local is a visit on this node.
type Local struct {
	Presence
	NameKey string
	Addr    netip.Addr
	Admin   bool
	Mailbox pubsub.Mailbox
	// End throws the visit out, with the reason.
	End func(error)
}

// Registry is this node's visits. It is safe for concurrent use.
type Registry struct {
	bus *pubsub.Bus
	db  db.DB
	// peers is nil with one node.
	peers *db.Peers
	kept  keptCount

	mu     sync.Mutex
	visits map[string]Local
	people people
}

// NewRegistry returns one with nobody in it.
func NewRegistry(bus *pubsub.Bus, database db.DB) *Registry {
	return &Registry{bus: bus, db: database, peers: database.Peers(), visits: map[string]Local{}}
}

// Put adds a visit, or changes it, and tells every node.
func (r *Registry) Put(visit Local) {
	r.mu.Lock()
	arrived := r.people.add(visit.Presence)
	left := r.people.remove(r.visits[visit.Visit].Presence)
	r.visits[visit.Visit] = visit
	r.mu.Unlock()
	r.tellPeers(visit.Presence)
	if arrived || left {
		r.bus.Publish(Topic)
	}
}

// Remove undoes Put.
func (r *Registry) Remove(visit string) {
	r.mu.Lock()
	left := r.people.remove(r.visits[visit].Presence)
	delete(r.visits, visit)
	r.mu.Unlock()
	if r.peers != nil {
		r.peers.Depart(visit)
	}
	if left {
		r.bus.Publish(Topic)
	}
}

// Each calls use for every visit on this node. use must not call the registry.
func (r *Registry) Each(use func(Local)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, visit := range r.visits {
		use(visit)
	}
}

// CountHere counts those on this node.
func (r *Registry) CountHere() Headcount {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Headcount{People: len(r.people.byPerson), Visits: len(r.visits)}
}

// Count counts those on all nodes.
func (r *Registry) Count() (Headcount, error) {
	here := r.CountHere()
	elsewhere, err := r.CountElsewhere()
	return Headcount{People: here.People + elsewhere.People, Visits: here.Visits + elsewhere.Visits}, err
}

// NewcomerCalled finds a name that someone on this node has been given but has not stored.
func (r *Registry) NewcomerCalled(nameKey string) (name string) {
	r.Each(func(visit Local) {
		if visit.Player == "" && visit.NameKey == nameKey {
			name = visit.Name
		}
	})
	return name
}

// Online says that a Person is here, on any node.
func (r *Registry) Online(person string) (bool, error) {
	r.mu.Lock()
	here := r.people.byPerson[person] != nil
	r.mu.Unlock()
	if here {
		return true, nil
	}
	return r.isElsewhere(person)
}

// Called finds a visit by its name, among this node's and the newest on the others.
func (r *Registry) Called(name string, newest int) (_ Presence, found bool, err error) {
	visits, err := r.elsewhere(newest)
	r.Each(func(visit Local) {
		if strings.EqualFold(visit.Name, name) {
			visits = append(visits, visit.Presence)
		}
	})
	at := slices.IndexFunc(visits, func(p Presence) bool { return strings.EqualFold(p.Name, name) })
	if at < 0 {
		return Presence{}, false, err
	}
	return visits[at], true, nil
}

// Names lists the people who came last, on all nodes. Its time does not grow with their number.
func (r *Registry) Names(limit int) (names []string, err error) {
	visits, err := r.elsewhere(limit)
	r.mu.Lock()
	for e, listed := r.people.arrivals.Front(), 0; e != nil && listed < limit; e, listed = e.Next(), listed+1 {
		visits = append(visits, e.Value.(*person).Presence)
	}
	r.mu.Unlock()
	slices.SortFunc(visits, newestFirst)
	for _, visit := range visits {
		if len(names) < limit && !slices.Contains(names, visit.Name) {
			names = append(names, visit.Name)
		}
	}
	return names, err
}

// Visits lists the newest visits on all nodes. It is for admins: it sorts all of this node's.
func (r *Registry) Visits(limit int) ([]Presence, error) {
	visits, err := r.elsewhere(limit)
	r.Each(func(visit Local) { visits = append(visits, visit.Presence) })
	slices.SortFunc(visits, newestFirst)
	return visits[:min(len(visits), limit)], err
}

func newestFirst(a, b Presence) int {
	return cmp.Or(b.Since.Compare(a.Since), cmp.Compare(a.Visit, b.Visit))
}
