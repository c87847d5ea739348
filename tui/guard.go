package tui

import "time"

const (
	// repeatGap is slower than a keyboard repeats, and faster than a finger taps.
	repeatGap = 110 * time.Millisecond
	// packetGap is faster than a keyboard repeats: such keys came in one packet.
	packetGap = 20 * time.Millisecond
	// heldRun is how many repeats at a keyboard's pace prove that a key is held.
	heldRun = 12
	// letGo is the quiet after which a doubted key has plainly been released.
	letGo = 300 * time.Millisecond
)

// keyGuard tells a decision from a key that is held down or came in a burst.
type keyGuard struct {
	last string
	at   time.Time
	// repeated and burst describe the latest key.
	repeated, burst bool
	run             int
	// doubted is set from a refused key until the next key, or until it is let go.
	doubted bool
}

func (g *keyGuard) see(name string, now time.Time) {
	gap := now.Sub(g.at)
	g.repeated, g.burst = name == g.last && gap < repeatGap, gap < packetGap
	switch {
	case !g.repeated:
		g.run = 0
	case !g.burst:
		g.run++
	case g.run < heldRun:
		// A link may bunch up the repeats of a key that is known to be held.
		g.run = 0
	}
	g.last, g.at, g.doubted = name, now, false
}

// meant says whether the latest key should be a move. With animation off, fast
// play is the point, so only a plainly held key or a repeat that could lose the
// game on the spot is doubted.
func (g *keyGuard) meant(animated, fatal bool) bool {
	if animated {
		return !g.repeated && !g.burst
	}
	return g.run < heldRun && (!g.repeated || !fatal)
}

// releasedAt is when a doubted key counts as let go, unless another comes first.
func (g *keyGuard) releasedAt() time.Time { return g.at.Add(letGo) }
