package db

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"arcade.example/arcade/internal/fault"
)

// maxBatch bounds how long the first write of a batch waits for the last.
const maxBatch = 256

// writer owns SQLite's one writing connection. It commits whatever is queued
// together, so that many writes share the cost of one flush to disk.
type writer struct {
	// conn runs prepared statements on session.
	conn     *prepared
	session  *sql.Conn
	files    *fileWatch
	onCommit func(time.Duration)
	// queue has no buffer: a caller who gives up leaves nothing behind.
	queue         chan *write
	quit, stopped chan struct{}
	// failing says that the last commit failed.
	failing atomic.Bool

	// unsealed says that there has been a commit since the last seal.
	unsealed bool
	// purgeDue says that the log holds words that have been erased.
	purgeDue bool
	purges   *rate.Limiter
}

// write is a change, or else a single statement, which needs no savepoint.
type write struct {
	change    func(*Tx) error
	statement string
	args      []any
	// purge has the log emptied after the commit.
	purge bool

	rows     int64
	err      error
	panicked string
	done     chan struct{}
}

func startWriter(session *sql.Conn, files *fileWatch, onCommit func(time.Duration)) *writer {
	w := &writer{
		conn: &prepared{on: session}, session: session, files: files, onCommit: onCommit,
		queue: make(chan *write), quit: make(chan struct{}), stopped: make(chan struct{}),
		purges: rate.NewLimiter(rate.Every(purgeEvery), purgeBurst),
	}
	if files != nil {
		// This sets the database apart from every copy made before this start.
		w.unsealed = true
		w.checkpoint()
	}
	go w.run()
	return w
}

func (w *writer) stop() {
	close(w.quit)
	<-w.stopped
}

func (w *writer) Exec(statement string, args ...any) (int64, error) {
	job := &write{statement: statement, args: args}
	err := w.submit(job)
	return job.rows, err
}

func (w *writer) Update(change func(*Tx) error) error {
	return w.submit(&write{change: change})
}

func changeNothing(*Tx) error { return nil }

func (w *writer) submit(job *write) error {
	job.done = make(chan struct{})
	limit := time.NewTimer(callLimit)
	defer limit.Stop()
	select {
	case w.queue <- job:
	case <-w.quit:
		return errClosed
	case <-limit.C:
		return fault.ErrBusy
	}
	<-job.done
	if job.panicked != "" {
		panic(job.panicked)
	}
	return w.files.explain(sqliteBusy(job.err))
}

func (w *writer) run() {
	defer close(w.stopped)
	watch := time.NewTicker(watchEvery)
	defer watch.Stop()
	// quiet counts the looks at the files since the last commit.
	quiet := 0
	for {
		select {
		case <-w.quit:
			_ = w.inspect() // what it finds is kept for the next start
			return
		case <-watch.C:
			if quiet++; !w.watchLog(quiet >= quietLooks) {
				watch.Stop()
			}
		case first := <-w.queue:
			if quiet >= quietLooks {
				watch.Reset(watchEvery)
			}
			quiet = 0
			batch, err := w.commit(first)
			w.failing.Store(err != nil)
			if err != nil {
				// This fails only if SQLite has already rolled back.
				_, _ = w.conn.Exec(`ROLLBACK`)
			}
			w.answer(batch, err)
		}
	}
}

// answer ends the wait of a batch's callers. err is the whole batch's.
func (w *writer) answer(batch []*write, err error) {
	for _, job := range batch {
		if job.purge && w.files != nil {
			w.purgeDue = true
			if err == nil && w.purges.Allow() {
				w.checkpoint()
			}
		}
		job.err = cmp.Or(err, job.err)
		close(job.done)
	}
}

// commit runs first, and the writes that queue up behind it, in one
// transaction. An error is the whole batch's.
func (w *writer) commit(first *write) ([]*write, error) {
	start := time.Now()
	batch := []*write{first}
	if err := w.inspect(); err != nil {
		return batch, err
	}
	if _, err := w.conn.Exec(`BEGIN IMMEDIATE`); err != nil {
		return batch, err
	}
	for i := 0; i < len(batch); i++ {
		if err := w.apply(batch[i]); err != nil {
			return batch, err
		}
		if len(batch) < maxBatch {
			select {
			case next := <-w.queue:
				batch = append(batch, next)
			default:
			}
		}
	}
	_, err := w.conn.Exec(`COMMIT`)
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == sqlite3.SQLITE_IOERR_FSYNC {
		return batch, fmt.Errorf("%w: %w", fault.ErrUncertain, err)
	} else if err != nil {
		return batch, err
	}
	w.unsealed = true
	if err := w.inspectAfterCommit(); err != nil {
		return batch, fmt.Errorf("%w: %w", fault.ErrUncertain, err)
	}
	w.onCommit(time.Since(start))
	return batch, nil
}

// apply runs one write. It returns an error only if the transaction is lost.
func (w *writer) apply(job *write) (err error) {
	if job.change == nil {
		job.rows, err = w.conn.Exec(job.statement, job.args...)
		return err
	}
	if _, err := w.conn.Exec(`SAVEPOINT change`); err != nil {
		return err
	}
	tx := &Tx{conn: w.conn}
	job.runChange(tx)
	if job.err != nil || job.panicked != "" {
		if _, err := w.conn.Exec(`ROLLBACK TO change`); err != nil {
			return cmp.Or(tx.err, err)
		}
	}
	_, err = w.conn.Exec(`RELEASE change`)
	return err
}

func (job *write) runChange(tx *Tx) {
	defer func() {
		if cause := recover(); cause != nil {
			job.panicked = fmt.Sprintf("%v\n%s", cause, debug.Stack())
		}
	}()
	job.err = job.change(tx)
	if job.err == nil {
		job.err = tx.err
	}
	job.purge = tx.erased && job.err == nil
}
