package hall

import "time"

// Meter charges a visitor's address for the time that the visit's work takes.
// Whoever runs the visit keeps it running. The hall tells it what a stopwatch
// cannot see. Only the goroutine that is using the visit calls it.
type Meter interface {
	// Exempt runs wait, which uses no processor, without charging for it.
	Exempt(wait func())
	// Charge adds work that was done elsewhere, as in the store's writer.
	Charge(work time.Duration)
	// AwaitTurn waits until the address may work again. It fails once the session has ended.
	AwaitTurn() error
}
