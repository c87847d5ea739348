package tui

import (
	"arcade.example/arcade/internal/match"
)

// unfinished is the router's copy of the matches in which the player has a seat.
// It is emptied when the screen changes, since the player's own moves may send no notice.
type unfinished struct {
	matches []match.Summary
	// awaited counts the tables where it is the player's move.
	awaited int
	// read is set once there is a copy, and fresh until it may be out of date.
	read, fresh bool
}

// myMatches returns the player's unfinished matches. It asks the store only when a
// screen wants them after a change, and rings if one more table awaits the player.
func (m *Model) myMatches() []match.Summary {
	if m.unfinished.fresh {
		return m.unfinished.matches
	}
	matches, err := m.visit.Matches.Unfinished()
	now := unfinished{matches: matches, read: true, fresh: m.ok(err)}
	for _, mine := range matches {
		if mine.YourMove && mine.Kind != match.Solo {
			now.awaited++
		}
	}
	m.ring = m.ring || m.prefs.Bell && m.unfinished.read && now.awaited > m.unfinished.awaited
	m.unfinished = now
	return matches
}
