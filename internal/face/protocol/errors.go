package protocol

import (
	"errors"
	"fmt"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/tty/console"
)

// The codes of refusals that do not come from the hall.
const (
	tableClosed fault.Code = "table_closed"
	failed      fault.Code = "failed"
)

// ErrInputEnded says that the input ended when a line was needed. It is no failure.
var ErrInputEnded = errors.New("the input ended")

// ErrElsewhere says that a person has asked for another match. It is no failure.
var ErrElsewhere = errors.New("gone to another match")

var errBadLines = errors.New("too many lines in a row achieved nothing")

// LineTooLong refuses a line of more than MaxLine bytes.
func LineTooLong(code fault.Code) error {
	return fault.Refuse(code, "A line is at most %d bytes.", MaxLine)
}

// Refusal gives any error a code and a message that is safe to show.
func Refusal(err error) fault.Error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return *refusal
	}
	switch {
	case errors.Is(err, errBadLines):
		return fault.Error{Code: fault.TooMany,
			Message: fmt.Sprintf("%d lines in a row were no answer, so the arcade is hanging up.", maxBadLines)}
	case errors.Is(err, console.ErrEndlessLine):
		return fault.Error{Code: fault.TooMany,
			Message: fmt.Sprintf("A line is at most %d bytes. That one has no end, so the arcade is hanging up.", MaxLine)}
	}
	return fault.Error{Code: failed, Message: "The session failed. Connect again to carry on."}
}

// LimitHit names, for the metrics, the limit that err reports, if any.
func LimitHit(err error) (cause string) {
	switch {
	case errors.Is(err, errBadLines):
		return "bad_lines"
	case errors.Is(err, console.ErrEndlessLine):
		return "line_length"
	}
	return ""
}
