package hall

import (
	"cmp"
	"container/list"
	"maps"
	"slices"
)

// people is who is on this node, each once however many visits they have.
type people struct {
	byPerson map[string]*list.Element
	// arrivals holds each *person, the newest first.
	arrivals list.List
}

type person struct {
	Presence
	visits int
}

// add counts a visit in, and says whether the list of people changed.
func (p *people) add(visit Presence) (changed bool) {
	if p.byPerson == nil {
		p.byPerson = map[string]*list.Element{}
	}
	if p.byPerson[visit.Person()] == nil {
		p.byPerson[visit.Person()] = p.arrivals.PushFront(&person{})
	}
	entry := p.byPerson[visit.Person()].Value.(*person)
	changed = entry.Name != visit.Name
	entry.Presence = visit
	entry.visits++
	return changed
}

// remove counts a visit out, and says whether it was its person's last.
func (p *people) remove(visit Presence) (changed bool) {
	element := p.byPerson[visit.Person()]
	if element == nil {
		return false
	}
	entry := element.Value.(*person)
	if entry.visits--; entry.visits > 0 {
		return false
	}
	p.arrivals.Remove(element)
	delete(p.byPerson, visit.Person())
	return true
}

// showPresence tells everyone who the visit is, and which table it has open.
func (v *Visit) showPresence() {
	h := v.hall
	p := Presence{
		Visit: v.id, Player: v.player.ID, Name: v.player.Name, nameKey: v.player.NameKey,
		Fingerprint: v.identity.Fingerprint, Address: v.identity.Address.String(), Since: v.since,
	}
	for _, handle := range slices.Backward(v.handles) {
		if handle.room.match.Load().Kind != Solo {
			p.Match = handle.room.id
			break
		}
	}
	h.mu.Lock()
	arrived := h.people.add(p)
	left := h.people.remove(h.visits[v])
	h.visits[v] = p
	h.mu.Unlock()
	h.peers.Arrive(p)
	if arrived || left {
		h.bus.publish(peopleTopic)
	}
}

func (v *Visit) endPresence() {
	h := v.hall
	h.mu.Lock()
	left := h.people.remove(h.visits[v])
	delete(h.visits, v)
	h.mu.Unlock()
	h.peers.Depart(v.id)
	if left {
		h.bus.publish(peopleTopic)
	}
}

// newestPeople lists this node's latest arrivals.
func (h *Hall) newestPeople(limit int) (newest []Presence) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for e := h.people.arrivals.Front(); e != nil && len(newest) < limit; e = e.Next() {
		newest = append(newest, e.Value.(*person).Presence)
	}
	return newest
}

func (h *Hall) peopleHere() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.people.byPerson)
}

func newestFirst(a, b Presence) int {
	return cmp.Or(b.Since.Compare(a.Since), cmp.Compare(a.Visit, b.Visit))
}

// online lists the newest visits on all nodes, and counts them all. It is for admins: it sorts every visit.
func (h *Hall) online(limit int) ([]Presence, int, error) {
	visits, err := h.peers.Elsewhere(limit)
	if err != nil {
		return nil, 0, err
	}
	elsewhere, err := h.peers.CountElsewhere()
	if err != nil {
		return nil, 0, err
	}
	h.mu.Lock()
	here := len(h.visits)
	visits = slices.AppendSeq(slices.Grow(visits, here), maps.Values(h.visits))
	h.mu.Unlock()
	slices.SortFunc(visits, newestFirst)
	return visits[:min(len(visits), limit)], here + elsewhere.Visits, nil
}
