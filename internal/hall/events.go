package hall

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/match"
)

// Events returns what has happened in a match, oldest first.
func (ms Matches) Events(id string) ([]engine.Event, error) {
	m, err := ms.started(id)
	if err != nil {
		return nil, err
	}
	return match.EventsFor(m.Play, m.SeatOf(ms.viewer()), 0), nil
}
