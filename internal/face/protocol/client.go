// Package protocol takes one client through one match, a line at a time. It
// decides what to tell and when to ask, and a Face words it. Its own face is the
// JSON of docs/bots.md.
package protocol

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"time"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/tty/console"
)

// The limits on input.
const (
	// MaxLine is the longest line, in bytes. A longer one is refused.
	MaxLine = 1024
	// maxUnended is how many bytes may come with no line ending before a hang-up.
	maxUnended = 64 << 10
	// maxAhead is how many lines may wait for their turn. Beyond it nothing is read.
	maxAhead = 64
	// maxBadLines is how many lines in a row may achieve nothing before a hang-up.
	maxBadLines = 100
)

// outagePause keeps a bot from hammering a database that is away.
const outagePause = 500 * time.Millisecond

// Client is the lines to and from one visitor, held to the protocol's limits.
// It may follow many matches in turn, and is for one goroutine.
type Client struct {
	*console.Console
	ctx   context.Context
	visit *hall.Visit
	// meter paces the lines, and is not charged for waits.
	meter account.Meter
	// badLines counts the lines in a row that achieved nothing.
	badLines int
	// owed says that the last match ended on a question that a program has yet to answer.
	owed bool
}

// NewClient returns a client, whose waits end with ctx. It adds the protocol's limits to config.
func NewClient(ctx context.Context, visit *hall.Visit, config console.Config) *Client {
	meter := visit.Account.Meter
	config.MaxLine, config.MaxUnended, config.MaxAhead = MaxLine, maxUnended, maxAhead
	config.Idle = func(wait func()) error {
		meter.Exempt(wait)
		return meter.AwaitTurn()
	}
	return &Client{Console: console.New(ctx, config), ctx: ctx, visit: visit, meter: meter}
}

// Take waits for the meter before it takes a line, so that lines sent ahead are paced too.
func (c *Client) Take(index int) console.Line {
	_ = c.meter.AwaitTurn() // the next Flush or Wait says that the session has ended
	return c.Console.Take(index)
}

// Await waits for a line, a notice, or the first of some times by the arcade's clock. A zero time never comes.
func (c *Client) Await(times ...time.Time) error {
	var alarm <-chan time.Time
	times = slices.DeleteFunc(times, time.Time.IsZero)
	if len(times) > 0 {
		alarm = time.After(slices.MinFunc(times, time.Time.Compare).Sub(c.visit.Now()))
	}
	err := c.Wait(c.visit.Notices(), alarm)
	// Reading the account ends the visit if its key no longer gets in.
	c.visit.Account.Player()
	return err
}

// lateAnswer is how long DropLateAnswer waits for one.
const lateAnswer = time.Second

// DropLateAnswer is for between two matches. A move that crossed the end of the last would
// otherwise answer the next one's first question, and every later move the question after its own.
func (c *Client) DropLateAnswer() error {
	if c.owed && len(c.Lines()) == 0 && !c.Drained() {
		if err := c.Wait(nil, time.After(lateAnswer)); err != nil {
			return err
		}
	}
	if c.owed && len(c.Lines()) > 0 {
		if word, _ := FirstWord(c.Lines()[0].Text); word != Quit {
			c.Take(0)
		}
	}
	c.owed = false
	return nil
}

// CountBadLine notes a line that achieved nothing, and fails at the limit.
func (c *Client) CountBadLine() error {
	c.badLines++
	if c.badLines >= maxBadLines {
		return errBadLines
	}
	return nil
}

// ForgetBadLines notes a line that achieved something.
func (c *Client) ForgetBadLines() { c.badLines = 0 }

func (c *Client) pause(length time.Duration) error {
	if err := c.Flush(); err != nil {
		return err
	}
	c.meter.Exempt(func() {
		select {
		case <-time.After(length):
		case <-c.ctx.Done():
		}
	})
	return context.Cause(c.ctx)
}

// Emit writes one line of JSON.
func (c *Client) Emit(value any) { writeLine(c.Console, value) }

func writeLine(out io.Writer, value any) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a type that JSON cannot hold, which is a bug
	}
}
