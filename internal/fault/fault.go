// Package fault is how things go wrong: the refusals that a caller sees, and
// the failures of the database that become them.
package fault

import (
	"context"
	"errors"
	"fmt"
)

// Code names a kind of refusal for programs. Codes never change.
type Code string

// Invalid is a malformed request; the rest are refusals of a well-formed one.
const (
	Invalid     Code = "invalid"
	IllegalMove Code = "illegal_move"
	StaleMove   Code = "stale_move"
	NotFound    Code = "not_found"
	Forbidden   Code = "forbidden"
	NeedsKey    Code = "needs_key"
	BadName     Code = "bad_name"
	NameTaken   Code = "name_taken"
	TableFull   Code = "table_full"
	TooMany     Code = "too_many"
	Banned      Code = "banned"
	Kicked      Code = "kicked"
	Muted       Code = "muted"
	Declined    Code = "declined"
	SetAside    Code = "set_aside"
	Unavailable Code = "unavailable"
)

// Error is every error that a caller sees. Its message is safe to show.
type Error struct {
	Code    Code
	Message string
}

func (e *Error) Error() string { return e.Message }

// CodeOf returns an error's code, or "" if it is no refusal.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

// Refuse returns an *Error.
func Refuse(code Code, format string, args ...any) error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

// OrMissing turns ErrMissing into a refusal.
func OrMissing(err error, format string, args ...any) error {
	if errors.Is(err, ErrMissing) {
		return Refuse(NotFound, format, args...)
	}
	return err
}

// NoKey refuses a guest something that needs a stored player.
func NoKey() error {
	return Refuse(NeedsKey, "Nothing is saved for guests. Make a key with ssh-keygen and connect again.")
}

// MaxRows is the longest board, history or admin list.
const MaxRows = 100

// CheckRows refuses a list's length that is out of bounds.
func CheckRows(limit int) error {
	if limit < 1 || limit > MaxRows {
		return Refuse(Invalid, "A list has 1 to %d rows.", MaxRows)
	}
	return nil
}

// CheckRequest refuses a read whose asker has gone.
func CheckRequest(ctx context.Context) error {
	if ctx.Err() != nil {
		return Refuse(Unavailable, "The request has ended.")
	}
	return nil
}
