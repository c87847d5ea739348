package command

import (
	"errors"
	"fmt"
	"strconv"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/server/internal/command/console"
)

const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// The codes of refusals that do not come from the hall.
const (
	impossible   hall.Code = "impossible_position"
	notConfirmed hall.Code = "not_confirmed"
	tableClosed  hall.Code = "table_closed"
	failed       hall.Code = "failed"
)

var (
	// errLeft ends a session, with exit 0, whose input ended when a line was needed.
	errLeft     = errors.New("the input ended")
	errBadLines = errors.New("too many lines in a row achieved nothing")
)

func refuse(code hall.Code, format string, args ...any) error {
	return &hall.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func usage(format string, args ...any) error { return refuse(hall.Invalid, format, args...) }

// quote makes a client's text short and harmless enough to repeat.
func quote(text string) string {
	count := 0
	for at := range text {
		if count++; count > maxQuoted {
			return strconv.Quote(text[:at]) + "..."
		}
	}
	return strconv.Quote(text)
}

// asRefusal gives any error a code and a message that is safe to show.
func asRefusal(err error) hall.Error {
	if refusal, ok := errors.AsType[*hall.Error](err); ok {
		return *refusal
	}
	switch {
	case errors.Is(err, errBadLines):
		return hall.Error{Code: hall.TooMany, Message: fmt.Sprintf("%d lines in a row were no answer, so the arcade is hanging up.", maxBadLines)}
	case errors.Is(err, console.ErrEndlessLine):
		return hall.Error{Code: hall.TooMany, Message: fmt.Sprintf("A line is at most %d bytes. That one has no end, so the arcade is hanging up.", maxLine)}
	}
	return hall.Error{Code: failed, Message: "The session failed. Connect again to carry on."}
}

// limitHit names, for the metrics, the limit that err reports, if any.
func limitHit(err error) (cause string) {
	switch {
	case errors.Is(err, errBadLines):
		return "bad_lines"
	case errors.Is(err, console.ErrEndlessLine):
		return "line_length"
	}
	return ""
}

func (c *call) emitError(err error) {
	problem := asRefusal(err)
	c.emit(struct {
		Type    string    `json:"type"`
		Code    hall.Code `json:"code"`
		Message string    `json:"message"`
	}{"error", problem.Code, problem.Message})
}

// complain reports a refusal after which the session goes on.
func (c *call) complain(err error) {
	if c.json {
		c.emitError(err)
	} else {
		c.Say(asRefusal(err).Message)
	}
}
