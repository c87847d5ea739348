package hall

import (
	"cmp"
	"sync"
	"sync/atomic"
)

// crowd is who has a match open. People are counted by their player id, or by
// their visit's id if they have none.
type crowd struct {
	mu        sync.Mutex
	seated    map[mailbox]int
	here      map[string]int
	elsewhere map[string]int
	// size and sizeElsewhere are the sums of here and elsewhere.
	size, sizeElsewhere int
	// stale says that elsewhere must be read again.
	stale      atomic.Bool
	spectators audience
}

// attendee is one handle's place in a crowd.
type attendee struct {
	who     string
	mailbox mailbox
	seated  bool
}

// add counts an attendee in (1) or out (-1).
func (c *crowd) add(a attendee, change int) {
	if !a.seated {
		c.spectators.add(a.mailbox, change)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.here == nil {
		c.here, c.seated = map[string]int{}, map[mailbox]int{}
	}
	tallyIn(c.here, a.who, change)
	c.size += change
	if a.seated {
		tallyIn(c.seated, a.mailbox, change)
	}
}

func (c *crowd) anySeated() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.seated) > 0
}

func (c *crowd) notice(Topic) {
	c.stale.Store(true)
	c.wake()
}

func (c *crowd) wake() { c.wakeAllBut(nil) }

func (c *crowd) wakeAllBut(actor mailbox) {
	c.mu.Lock()
	for player := range c.seated {
		if player != actor {
			player.wake()
		}
	}
	c.mu.Unlock()
	c.spectators.wake()
}

// attendance says which seats have their person present, and how many watch.
func (r *room) attendance(m *Match) (present []bool, spectators int) {
	c := &r.crowd
	if m.Kind != Solo && c.stale.Swap(false) {
		r.countElsewhere()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	present, spectators = make([]bool, len(m.Seats)), c.size+c.sizeElsewhere
	for i, seat := range m.Seats {
		who := cmp.Or(seat.Player, seat.Guest)
		visits := c.here[who] + c.elsewhere[who]
		present[i], spectators = visits > 0, spectators-visits
	}
	return present, max(spectators, 0)
}

func (r *room) countElsewhere() {
	c := &r.crowd
	visits, err := r.hall.peers.At(r.id)
	if r.hall.safe(err) != nil {
		c.stale.Store(true)
		return
	}
	elsewhere := map[string]int{}
	for _, visit := range visits {
		elsewhere[cmp.Or(visit.Player, visit.Visit)]++
	}
	c.mu.Lock()
	changed := len(visits) > 0 || c.sizeElsewhere > 0
	c.elsewhere, c.sizeElsewhere = elsewhere, len(visits)
	c.mu.Unlock()
	if changed {
		c.wake()
	}
}
