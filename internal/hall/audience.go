package hall

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// audience wakes onlookers a few at a time, so that however many there are,
// their painting leaves the processor to the players.
type audience struct {
	// pause is the time between two batches, and rest between two rounds.
	pause, rest time.Duration

	mu      sync.Mutex
	members map[mailbox]int
	running bool
	again   bool
}

const (
	audienceBatch = 4
	// spectatorPause is short, for a table's spectators follow each move.
	spectatorPause = time.Millisecond
)

// add counts a member in (1) or out (-1).
func (a *audience) add(member mailbox, change int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.members == nil {
		a.members = map[mailbox]int{}
	}
	tallyIn(a.members, member, change)
}

// wake tells every member, in this round or the next.
func (a *audience) wake() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.again = len(a.members) > 0
	if a.again && !a.running {
		a.running = true
		go a.run()
	}
}

func (a *audience) run() {
	for {
		time.Sleep(spectatorPause)
		members := a.nextRound()
		if len(members) == 0 {
			return
		}
		woken := 0
		for _, member := range members {
			if !a.has(member) {
				continue
			}
			member.wake()
			if woken++; woken%audienceBatch == 0 {
				time.Sleep(a.pause)
			}
		}
		time.Sleep(a.rest)
	}
}

func (a *audience) has(member mailbox) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.members[member] > 0
}

func (a *audience) nextRound() []mailbox {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.running, a.again = a.again && len(a.members) > 0, false
	if !a.running {
		return nil
	}
	return slices.Collect(maps.Keys(a.members))
}
