package server

import (
	"container/list"
	"net/netip"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2/simplelru"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/server/internal/meter"
)

const (
	// rememberedAddresses bounds the memory of budgets, which outlast connections.
	rememberedAddresses = 16384
	// silentGrace is how long a connection that has said nothing keeps its
	// place when another needs it.
	silentGrace = time.Second
)

// door counts connections, before any of them has cost a handshake.
type door struct {
	maxTotal, maxPerAddress int

	mu        sync.Mutex
	open      map[*connection]*place
	addresses map[netip.Prefix]*crowd
	silent    list.List // of *connection, oldest first
	budgets   *lru.LRU[netip.Prefix, *meter.Budget]
}

// crowd is the connections from one address.
type crowd struct {
	count  int
	silent list.List
}

// place is what the door knows of a connection.
type place struct {
	since time.Time
	group netip.Prefix
	// Its entries in the two lists of silent connections, until it speaks.
	inAll, inCrowd *list.Element
}

func newDoor(limits Limits) (*door, error) {
	budgets, err := lru.NewLRU[netip.Prefix, *meter.Budget](rememberedAddresses, nil)
	return &door{
		maxTotal:      max(limits.MaxSessions, limits.MaxSessions+spareConnections), // the sum may overflow
		maxPerAddress: limits.MaxPerAddress,
		open:          map[*connection]*place{},
		addresses:     map[netip.Prefix]*crowd{},
		budgets:       budgets,
	}, err
}

// enter takes a place for c and gives it its budget. It returns a silent
// connection that had to give its place up, for the caller to close.
func (d *door) enter(c *connection) (displaced *connection, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	p := &place{since: time.Now(), group: hall.NetworkOf(c.address)}
	if crowd := d.addresses[p.group]; crowd != nil && d.maxPerAddress > 0 && crowd.count >= d.maxPerAddress {
		if displaced = d.displace(&crowd.silent); displaced == nil {
			return nil, errCrowded
		}
	} else if len(d.open) >= d.maxTotal {
		if displaced = d.displace(&d.silent); displaced == nil {
			return nil, errFull
		}
	}
	if d.addresses[p.group] == nil {
		d.addresses[p.group] = &crowd{}
	}
	crowd := d.addresses[p.group]
	crowd.count++
	p.inAll, p.inCrowd = d.silent.PushBack(c), crowd.silent.PushBack(c)
	d.open[c], c.budget = p, d.budgetOf(p.group)
	return displaced, nil
}

// budgetOf returns a new one for each connection if addresses are not limited.
func (d *door) budgetOf(group netip.Prefix) *meter.Budget {
	if d.maxPerAddress == 0 {
		return meter.NewBudget()
	}
	shared, known := d.budgets.Get(group)
	if !known {
		shared = meter.NewBudget()
		d.budgets.Add(group, shared)
	}
	return shared
}

func (d *door) displace(silent *list.List) *connection {
	if silent.Len() == 0 {
		return nil
	}
	oldest := silent.Front().Value.(*connection)
	if time.Since(d.open[oldest].since) < silentGrace {
		return nil
	}
	d.remove(oldest)
	return oldest
}

// spoke notes that c speaks SSH, and so keeps its place.
func (d *door) spoke(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if p := d.open[c]; p != nil {
		d.endSilence(p)
	}
}

func (d *door) leave(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.remove(c)
}

func (d *door) remove(c *connection) {
	p := d.open[c]
	if p == nil {
		return
	}
	d.endSilence(p)
	delete(d.open, c)
	crowd := d.addresses[p.group]
	if crowd.count--; crowd.count == 0 {
		delete(d.addresses, p.group)
	}
}

func (d *door) endSilence(p *place) {
	if p.inAll != nil {
		d.silent.Remove(p.inAll)
		d.addresses[p.group].silent.Remove(p.inCrowd)
		p.inAll, p.inCrowd = nil, nil
	}
}
