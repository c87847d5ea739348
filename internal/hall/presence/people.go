package presence

import (
	"container/list"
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
