package pubsub

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// Audience wakes onlookers a few at a time, so that however many there are,
// their painting leaves the processor to the players.
type Audience struct {
	// Pause is the time between two batches, and Rest between two rounds.
	Pause, Rest time.Duration

	mu      sync.Mutex
	members map[Mailbox]int
	running bool
	again   bool
}

// Add counts a member in (1) or out (-1).
func (a *Audience) Add(member Mailbox, change int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.members == nil {
		a.members = map[Mailbox]int{}
	}
	a.members[member] += change
	if a.members[member] <= 0 {
		delete(a.members, member)
	}
}

// Wake tells every member, in this round or the next.
func (a *Audience) Wake() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.again = len(a.members) > 0
	if a.again && !a.running {
		a.running = true
		go a.run()
	}
}

func (a *Audience) run() {
	for {
		time.Sleep(gather)
		members := a.nextRound()
		if len(members) == 0 {
			return
		}
		woken := 0
		for _, member := range members {
			if !a.Has(member) {
				continue
			}
			member.Wake()
			woken++
			if woken%audienceBatch == 0 {
				time.Sleep(a.Pause)
			}
		}
		time.Sleep(a.Rest)
	}
}

func (a *Audience) nextRound() []Mailbox {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.running = a.again && len(a.members) > 0
	a.again = false
	if !a.running {
		return nil
	}
	return slices.Collect(maps.Keys(a.members))
}

// Has says whether a mailbox is a member.
func (a *Audience) Has(member Mailbox) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.members[member] > 0
}

// Notice implements Follower.
func (a *Audience) Notice(Topic) { a.Wake() }

// CrowdPause is a Pause that holds an audience to 250 wakings a second, whatever its size.
const CrowdPause = 16 * time.Millisecond

const (
	audienceBatch = 4
	// gather lets changes that come together share a round.
	gather = time.Millisecond
)
