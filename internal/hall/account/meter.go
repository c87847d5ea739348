package account

import (
	"context"
	"time"

	"arcade.example/arcade/internal/db"
)

// Meter charges a caller's address for the time that the visit's work takes.
// Whoever runs the visit keeps it running. The features tell it what a stopwatch
// cannot see. Only the goroutine that is using the visit calls it.
type Meter interface {
	// Exempt runs wait, which uses no processor, without charging for it.
	Exempt(wait func())
	// Charge adds work that was done elsewhere, as in the database's writer.
	Charge(work time.Duration)
	// AwaitTurn waits until the address may work again. It fails once the session has ended.
	AwaitTurn() error
}

// unmetered is the Meter of a caller who is not charged.
type unmetered struct{}

func (unmetered) Exempt(wait func())   { wait() }
func (unmetered) Charge(time.Duration) {}
func (unmetered) AwaitTurn() error     { return nil }

// batchPause leaves the database's writer to the players, between two batches that no visit pays for.
const batchPause = 20 * time.Millisecond

// paced is the Meter of the node's own work.
type paced struct {
	unmetered
	ctx context.Context
}

func (p paced) AwaitTurn() error {
	time.Sleep(batchPause)
	return p.ctx.Err()
}

// meteredDB charges for the time that writes take in the database's writer,
// and not for their wait in its queue or for the disk.
type meteredDB struct {
	db.DB
	meter Meter
}

// writeCost is a statement's share of the writer, which cannot be timed from here.
const writeCost = 60 * time.Microsecond

func (m meteredDB) Exec(statement string, args ...any) (rows int64, err error) {
	m.meter.Exempt(func() { rows, err = m.DB.Exec(statement, args...) })
	m.meter.Charge(writeCost)
	return rows, err
}

func (m meteredDB) Update(change func(*db.Tx) error) (err error) {
	var work time.Duration
	m.meter.Exempt(func() {
		err = m.DB.Update(func(tx *db.Tx) error {
			began := time.Now()
			defer func() { work = time.Since(began) }()
			return change(tx)
		})
	})
	m.meter.Charge(writeCost + work)
	return err
}
