package match

import "arcade.example/arcade/engine"

// EventsFor returns the events after the first skip as a seat sees them, or with -1 a
// spectator. The phrases of the others' cuts are left out, or they would be a chat that
// nobody can turn off. The record keeps them, since the dice follow from them.
func EventsFor(play engine.Match, seat, skip int) []engine.Event {
	events := play.Events(skip)
	for i, event := range events {
		if cut := event.Steps[0]; cut.Action == engine.Cut && cut.Seat != seat {
			cut.Text = ""
			events[i].Steps = []engine.Step{cut}
		}
	}
	return events
}
