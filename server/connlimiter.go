package server

import (
	"container/list"
	"net/netip"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2/simplelru"

	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/server/internal/meter"
)

const (
	// rememberedAddresses bounds the memory of budgets, which outlast connections.
	rememberedAddresses = 16384
	// silentGrace is how long a connection that has said nothing keeps its
	// slot when another needs it.
	silentGrace = time.Second
)

// connLimiter bounds the open connections, in all and from each address. It
// counts them before they have cost a handshake.
type connLimiter struct {
	maxTotal, maxPerAddress int

	mu        sync.Mutex
	open      map[*connection]*connSlot
	addresses map[netip.Prefix]*addressConns
	silent    list.List // of *connection, oldest first
	budgets   *lru.LRU[netip.Prefix, *meter.Budget]
}

// addressConns is the connections from one address.
type addressConns struct {
	count  int
	silent list.List
}

// connSlot is what the limiter knows of an open connection.
type connSlot struct {
	since   time.Time
	network netip.Prefix
	// Its entries in the two lists of silent connections, until it speaks.
	inAll, inAddress *list.Element
}

func newConnLimiter(limits Limits) (*connLimiter, error) {
	budgets, err := lru.NewLRU[netip.Prefix, *meter.Budget](rememberedAddresses, nil)
	if err != nil {
		return nil, err
	}
	return &connLimiter{
		maxTotal:      max(limits.MaxSessions, limits.MaxSessions+spareConnections), // the sum may overflow
		maxPerAddress: limits.MaxPerAddress,
		open:          map[*connection]*connSlot{},
		addresses:     map[netip.Prefix]*addressConns{},
		budgets:       budgets,
	}, nil
}

// acquire takes a slot for c and gives it its budget. It returns a silent
// connection that had to give its slot up, for the caller to close.
func (l *connLimiter) acquire(c *connection) (displaced *connection, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	slot := &connSlot{since: time.Now(), network: presence.NetworkOf(c.address)}
	conns := l.addresses[slot.network]
	switch {
	case conns != nil && l.maxPerAddress > 0 && conns.count >= l.maxPerAddress:
		displaced = l.displace(&conns.silent)
		if displaced == nil {
			return nil, errPerAddress
		}
	case len(l.open) >= l.maxTotal:
		displaced = l.displace(&l.silent)
		if displaced == nil {
			return nil, errFull
		}
	}
	if conns == nil {
		conns = &addressConns{}
	}
	// Displacing may have deleted this address's entry.
	l.addresses[slot.network] = conns
	conns.count++
	slot.inAll = l.silent.PushBack(c)
	slot.inAddress = conns.silent.PushBack(c)
	l.open[c] = slot
	c.budget = l.budgetOf(slot.network)
	return displaced, nil
}

// budgetOf returns the budget that a network shares, or a new one if addresses are not limited.
func (l *connLimiter) budgetOf(network netip.Prefix) *meter.Budget {
	if l.maxPerAddress == 0 {
		return meter.NewBudget()
	}
	shared, known := l.budgets.Get(network)
	if !known {
		shared = meter.NewBudget()
		l.budgets.Add(network, shared)
	}
	return shared
}

func (l *connLimiter) displace(silent *list.List) *connection {
	if silent.Len() == 0 {
		return nil
	}
	oldest := silent.Front().Value.(*connection)
	if time.Since(l.open[oldest].since) < silentGrace {
		return nil
	}
	l.remove(oldest)
	return oldest
}

// markSpoken notes that c speaks SSH, so that it can no longer be displaced.
func (l *connLimiter) markSpoken(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if slot := l.open[c]; slot != nil {
		l.endSilence(slot)
	}
}

func (l *connLimiter) release(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(c)
}

func (l *connLimiter) remove(c *connection) {
	slot := l.open[c]
	if slot == nil {
		return
	}
	l.endSilence(slot)
	delete(l.open, c)
	conns := l.addresses[slot.network]
	conns.count--
	if conns.count == 0 {
		delete(l.addresses, slot.network)
	}
}

func (l *connLimiter) endSilence(slot *connSlot) {
	if slot.inAll != nil {
		l.silent.Remove(slot.inAll)
		l.addresses[slot.network].silent.Remove(slot.inAddress)
		slot.inAll, slot.inAddress = nil, nil
	}
}
