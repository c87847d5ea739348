package presence

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/arcade/internal/pubsub"
)

// spectatorPause is the time between two batches of a table's spectators, who follow each move.
const spectatorPause = time.Millisecond

// Attendance is who has one match open. It is safe for concurrent use.
type Attendance struct {
	mu              sync.Mutex
	seated          map[pubsub.Mailbox]int
	here, elsewhere map[string]int
	// expected counts those who are sitting down, and do not have the match open yet.
	expected map[string]int
	// size and sizeElsewhere are the sums of here and elsewhere.
	size, sizeElsewhere int
	// fresh says that elsewhere need not be read again.
	fresh      atomic.Bool
	spectators pubsub.Audience
}

// Attendee is one visit's place in an Attendance.
type Attendee struct {
	// Who is a player's id, or the visit's if it has none.
	Who     string
	Mailbox pubsub.Mailbox
	Seated  bool
}

// NewAttendance returns one with nobody in it.
func NewAttendance() *Attendance {
	return &Attendance{
		seated: map[pubsub.Mailbox]int{}, here: map[string]int{}, expected: map[string]int{},
		spectators: pubsub.Audience{Pause: spectatorPause},
	}
}

// Add counts an attendee in (1) or out (-1).
func (a *Attendance) Add(one Attendee, change int) {
	if !one.Seated {
		a.spectators.Add(one.Mailbox, change)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	addCount(a.here, one.Who, change)
	a.size += change
	if one.Seated {
		addCount(a.seated, one.Mailbox, change)
	}
}

// Expect counts in (1) or out (-1) someone who is about to be an attendee. They count as present once they are Seated.
func (a *Attendance) Expect(who string, change int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	addCount(a.expected, who, change)
}

// addCount changes a count, and drops it at zero.
func addCount[K comparable](counts map[K]int, key K, change int) {
	counts[key] += change
	if counts[key] <= 0 {
		delete(counts, key)
	}
}

// AnySeated says that a player has the match open on this node.
func (a *Attendance) AnySeated() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.seated) > 0
}

// WakeAllBut tells the players at once, and the spectators a few at a time. actor may be nil.
func (a *Attendance) WakeAllBut(actor pubsub.Mailbox) {
	a.mu.Lock()
	for player := range a.seated {
		if player != actor {
			player.Wake()
		}
	}
	a.mu.Unlock()
	a.spectators.Wake()
}

// Outdate says that someone may have come or gone on another node.
func (a *Attendance) Outdate() { a.fresh.Store(false) }

// Outdated says that Refresh has something to read.
func (a *Attendance) Outdated() bool { return !a.fresh.Load() }

// Refresh reads who has the match open on the other nodes, if that is outdated.
func (a *Attendance) Refresh(registry *Registry, match string) error {
	if a.fresh.Swap(true) {
		return nil
	}
	visits, err := registry.elsewhereAt(match)
	if err != nil {
		a.Outdate()
		return err
	}
	elsewhere := map[string]int{}
	for _, visit := range visits {
		elsewhere[cmp.Or(visit.Player, visit.Visit)]++
	}
	a.mu.Lock()
	changed := len(visits) > 0 || a.sizeElsewhere > 0
	a.elsewhere, a.sizeElsewhere = elsewhere, len(visits)
	a.mu.Unlock()
	if changed {
		a.WakeAllBut(nil)
	}
	return nil
}

// Count says which of some people are present, and how many other visits are.
func (a *Attendance) Count(people []Attendee) (present []bool, others int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	present = make([]bool, len(people))
	others = a.size + a.sizeElsewhere
	for i, one := range people {
		visits := a.here[one.Who] + a.elsewhere[one.Who]
		present[i] = visits > 0 || one.Seated && a.expected[one.Who] > 0
		others -= visits
	}
	return present, max(others, 0)
}
