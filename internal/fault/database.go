package fault

import (
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// What the database answers besides its own failures.
var (
	// ErrMissing means that there is no such row.
	ErrMissing = errors.New("not stored")
	// ErrConflict means that the match has changed since it was read.
	ErrConflict = errors.New("the match has changed")
	// ErrUnreadable means that one match is damaged, or is from a newer release.
	ErrUnreadable = errors.New("a stored match cannot be read")
	// ErrBusy means that the database works, but has too much queued to take the call.
	ErrBusy = errors.New("the database is too busy")
	// ErrUncertain marks a commit that may or may not have happened.
	ErrUncertain = errors.New("the outcome of the commit is unknown")
)

// logEvery is the least time between two log lines about one kind of failure.
const logEvery = 10 * time.Second

// Reporter logs the database's failures, and words them for callers. It is safe for concurrent use.
type Reporter struct {
	log                 *slog.Logger
	failed              atomic.Bool
	failures, overloads rate.Sometimes
}

// NewReporter returns one that has seen no failure.
func NewReporter(log *slog.Logger) *Reporter {
	return &Reporter{log: log, failures: rate.Sometimes{Interval: logEvery}, overloads: rate.Sometimes{Interval: logEvery}}
}

// SuspectsOutage says that, since it was last asked, there has been a failure that was neither a bad row nor an overload.
func (r *Reporter) SuspectsOutage() bool { return r.failed.Swap(false) }

// Report passes a refusal on. A failure of the database it logs, and turns into one.
func (r *Reporter) Report(err error) error {
	switch {
	case err == nil || CodeOf(err) != "":
		return err
	case errors.Is(err, ErrUnreadable):
		return Refuse(SetAside, "This server cannot read that match, so it is set aside. The host's log says why.")
	case errors.Is(err, ErrBusy) || errors.Is(err, ErrConflict):
		r.overloads.Do(func() { r.log.Warn("the store is overloaded", "error", err) })
		return Refuse(Unavailable, "The arcade is very busy, so that did not happen. Wait a moment and try again.")
	}
	r.failures.Do(func() { r.log.Error("the store failed", "error", err) })
	r.failed.Store(true)
	if errors.Is(err, ErrUncertain) {
		return Refuse(Unavailable, "The arcade lost its database while saving. Wait a moment, then check the position.")
	}
	return Refuse(Unavailable, "The arcade cannot use its database just now, so that did not happen. Wait a moment and try again.")
}
