package db

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"arcade.example/arcade/internal/fault"
)

// PostgreSQL's codes for a call that it turned away, though it works.
const (
	deadlockDetected   = "40P01"
	tooManyConnections = "53300"
	lockNotAvailable   = "55P03"
	queryCanceled      = "57014"
)

// undefinedTable is what a database says before its first migration.
const undefinedTable = "42P01"

func busy(cause error) error { return fmt.Errorf("%w: %w", fault.ErrBusy, cause) }

// sqliteBusy marks a wait that ran out as an overload.
func sqliteBusy(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	// The low byte of an extended code is its primary code.
	if ok && failure.Code()&0xff == sqlite3.SQLITE_BUSY {
		return busy(err)
	}
	return err
}

// markBusy tells an overload from an outage. A wait that runs out could be
// either, so the listener decides: it finds a silent database within callLimit.
func (db *postgresDB) markBusy(err error) error {
	if err == nil || errors.Is(err, fault.ErrUncertain) {
		return err
	}
	switch postgresCode(err) {
	case deadlockDetected, tooManyConnections, lockNotAvailable, queryCanceled:
		return busy(err)
	}
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	if !unreachable && errors.Is(err, context.DeadlineExceeded) && db.peers.connected() {
		return busy(err)
	}
	return err
}

// postgresCode is empty unless PostgreSQL itself refused.
func postgresCode(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

// isDamage says that SQLite found its file to be no whole database.
func isDamage(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && (failure.Code()&0xff == sqlite3.SQLITE_CORRUPT || failure.Code() == sqlite3.SQLITE_NOTADB)
}
