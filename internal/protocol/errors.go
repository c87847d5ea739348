package protocol

import (
	"errors"
	"fmt"

	"arcade.example/arcade/internal/console"
	"arcade.example/arcade/internal/hall"
)

// The codes of refusals that do not come from the hall.
const (
	tableClosed hall.Code = "table_closed"
	failed      hall.Code = "failed"
)

// ErrInputEnded says that the input ended when a line was needed. It is no failure.
var ErrInputEnded = errors.New("the input ended")

var errBadLines = errors.New("too many lines in a row achieved nothing")

func refuse(code hall.Code, message string) error { return &hall.Error{Code: code, Message: message} }

// LineTooLong refuses a line of more than MaxLine bytes.
func LineTooLong(code hall.Code) error {
	return refuse(code, fmt.Sprintf("A line is at most %d bytes.", MaxLine))
}

// Refusal gives any error a code and a message that is safe to show.
func Refusal(err error) hall.Error {
	if refusal, ok := errors.AsType[*hall.Error](err); ok {
		return *refusal
	}
	switch {
	case errors.Is(err, errBadLines):
		return hall.Error{Code: hall.TooMany, Message: fmt.Sprintf("%d lines in a row were no answer, so the arcade is hanging up.", maxBadLines)}
	case errors.Is(err, console.ErrEndlessLine):
		return hall.Error{Code: hall.TooMany, Message: fmt.Sprintf("A line is at most %d bytes. That one has no end, so the arcade is hanging up.", MaxLine)}
	}
	return hall.Error{Code: failed, Message: "The session failed. Connect again to carry on."}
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
