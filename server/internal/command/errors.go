package command

import (
	"fmt"
	"strconv"

	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/fault"
)

const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// The codes of refusals that do not come from the hall.
const (
	impossible   fault.Code = "impossible_position"
	notConfirmed fault.Code = "not_confirmed"
)

// maxQuoted is how many characters of a client's text an error repeats.
const maxQuoted = 32

func refuse(code fault.Code, format string, args ...any) error {
	return &fault.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func usage(format string, args ...any) error { return refuse(fault.Invalid, format, args...) }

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

// complain reports a refusal after which the session goes on.
func (c *call) complain(err error) {
	if c.json {
		c.EmitError(err)
	} else {
		c.Say(protocol.Refusal(err).Message)
	}
}
