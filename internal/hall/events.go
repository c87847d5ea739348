package hall

import "arcade.example/arcade/engine"

// Events returns what has happened in a match, oldest first.
func (ms Matches) Events(id string) ([]engine.Event, error) {
	m, err := ms.started(id)
	if err != nil {
		return nil, err
	}
	return m.Play.Events(0), nil
}
