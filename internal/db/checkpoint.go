package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

const (
	// logPages is the length of log at which a commit makes a checkpoint. Every
	// move waits for one, so they are as rare as a 16 MiB log allows.
	logPages = 4000

	// An erasure empties the log before it is answered, but past this rate it waits for the next look.
	purgeBurst, purgeEvery = 8, time.Second
	// purgePatience is how long all moves wait for the log's readers to finish.
	purgePatience = 50 * time.Millisecond
)

// watchLog says whether the log still holds something that only it has. It hands moves to
// the database once the arcade is quiet, so that an idle server has nothing to watch.
func (w *writer) watchLog(quiet bool) (again bool) {
	err := w.inspect()
	switch {
	case w.files == nil:
		return false
	case errors.Is(err, errFileGone):
		// A removed log is still open, so its moves can reach the database before a crash takes them.
		return !w.copyLog()
	case err != nil, !quiet && !w.purgeDue:
		return true
	}
	return !w.checkpoint() || !quiet
}

// checkpoint seals the database, moves the log into it, and then empties the log
// if it holds erased words. It says whether all of that is done.
func (w *writer) checkpoint() (done bool) {
	// The log must be moved even if a full disk refuses the seal.
	if w.unsealed && w.setPragma("user_version", int64(w.files.seal+1)) == nil {
		w.files.seal++
		w.unsealed = false
	}
	defer w.files.restamp()
	if !w.copyLog() {
		return false
	}
	_ = markRunning(w.files.path, w.files.seal) // without it, the next start still checks for damage
	if w.purgeDue && w.setPragma("busy_timeout", purgePatience.Milliseconds()) == nil {
		_, _, err := w.walCheckpoint("TRUNCATE")
		w.purgeDue = err != nil
		_ = w.setPragma("busy_timeout", callLimit.Milliseconds()) // it does no I/O
	}
	return !w.purgeDue
}

// copyLog says whether the database now has all that the log has.
func (w *writer) copyLog() bool {
	logged, copied, err := w.walCheckpoint("PASSIVE")
	return err == nil && copied == logged
}

func (w *writer) walCheckpoint(mode string) (logged, copied int, err error) {
	var blocked bool
	err = w.conn.Query(func(r Row) error { return r.Scan(&blocked, &logged, &copied) }, `PRAGMA wal_checkpoint(`+mode+`)`)
	if blocked {
		err = errors.New("the log is in use")
	}
	return logged, copied, err
}

// setPragma goes round the prepared statements, which would keep one for each value.
func (w *writer) setPragma(name string, value int64) error {
	_, err := w.session.ExecContext(context.Background(), fmt.Sprintf(`PRAGMA %s = %d`, name, value))
	return err
}

// inspect checks the files, and looks into a database that something else has written.
// That may have been another program's checkpoint, which does no harm, or a copy over it.
func (w *writer) inspect() error {
	if err := w.files.check(); err != nil || !w.files.touched() {
		return err
	}
	w.files.restamp()
	w.files.doubted = true
	var seal int
	// The writer's own connection would answer from its cache.
	err := withSQLite(w.files.path, func(db *sql.DB) (err error) {
		seal, err = readSeal(context.Background(), db)
		return err
	})
	if err == nil && seal != w.files.seal {
		return w.files.declare(fmt.Errorf("%s %w", w.files.path, errFileEmptied))
	}
	return w.files.explain(err)
}

// inspectAfterCommit is inspect, allowing for the checkpoint of a long log.
func (w *writer) inspectAfterCommit() error {
	if w.files.touched() {
		if logged, _, err := w.walCheckpoint("NOOP"); err == nil && logged >= logPages {
			w.files.restamp()
		}
	}
	return w.inspect()
}
