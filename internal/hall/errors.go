package hall

import (
	"errors"
	"fmt"

	"arcade.example/arcade/engine"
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
	Declined    Code = "declined"
	SetAside    Code = "set_aside"
	Unavailable Code = "unavailable"
)

// Error is every error that a visit sees. Its message is safe to show.
type Error struct {
	Code    Code
	Message string
}

func (e *Error) Error() string { return e.Message }

// CodeOf returns an error's code, or "" if it is not the hall's.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

func refuse(code Code, format string, args ...any) error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

func needsKey() error {
	return refuse(NeedsKey, "Nothing is saved for guests. Make a key with ssh-keygen and connect again.")
}

// safe passes a refusal on, and turns a failure of the store into one.
func (h *Hall) safe(err error) error {
	if err == nil || CodeOf(err) != "" {
		return err
	}
	if errors.Is(err, ErrUnreadable) {
		return refuse(SetAside, "This server cannot read that match, so it is set aside. The host's log says why.")
	}
	h.logFailure(err)
	if errors.Is(err, ErrBusy) || errors.Is(err, ErrConflict) {
		return refuse(Unavailable, "The arcade is very busy, so that did not happen. Wait a moment and try again.")
	}
	h.clocks.doubted.Store(true)
	if errors.Is(err, ErrUncertain) {
		return refuse(Unavailable, "The arcade lost its database while saving. Wait a moment, then check the position.")
	}
	return refuse(Unavailable, "The arcade cannot use its database just now, so that did not happen. Wait a moment and try again.")
}

func (h *Hall) logFailure(err error) {
	if errors.Is(err, ErrBusy) || errors.Is(err, ErrConflict) {
		h.overloadLog.Do(func() { h.log.Warn("the store is overloaded", "error", err) })
	} else if h.running.Err() == nil {
		h.failureLog.Do(func() { h.log.Error("the store failed", "error", err) })
	}
}

// orMissing turns ErrMissing into a refusal.
func orMissing(err error, format string, args ...any) error {
	if errors.Is(err, ErrMissing) {
		return refuse(NotFound, format, args...)
	}
	return err
}

// CheckSolved refuses what needs perfect play, in a game that has none.
func CheckSolved(game engine.Game) error {
	if info := game.Info(); info.Unsolved {
		return refuse(Forbidden, "%s is not solved, so it has no odds, coach, review or accuracy.", info.Title)
	}
	return nil
}
