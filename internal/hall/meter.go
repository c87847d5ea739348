package hall

import (
	"time"

	"arcade.example/arcade/internal/hall/match"
)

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

// matchCost is charged for starting a match, on top of the time that it takes.
// It stands for the disk that the match keeps.
const matchCost = 5 * time.Millisecond

// unmetered is the Meter of the hall's own work.
type unmetered struct{}

func (unmetered) Exempt(wait func())   { wait() }
func (unmetered) Charge(time.Duration) {}
func (unmetered) AwaitTurn() error     { return nil }

// meteredStore charges for the time that writes take in the store's writer,
// and not for their wait in its queue or for the disk.
type meteredStore struct {
	Store
	meter Meter
}

// moveCost is a move's share of the writer, which cannot be timed from here.
const moveCost = 60 * time.Microsecond

func (s meteredStore) SaveMatch(before, after *match.Match) (err error) {
	s.meter.Exempt(func() { err = s.Store.SaveMatch(before, after) })
	s.meter.Charge(moveCost)
	return err
}

func (s meteredStore) Update(change func(Tx) error) (err error) {
	var work time.Duration
	s.meter.Exempt(func() {
		err = s.Store.Update(func(tx Tx) error {
			began := time.Now()
			defer func() { work = time.Since(began) }()
			return change(tx)
		})
	})
	s.meter.Charge(moveCost + work)
	return err
}
