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

// Config describes a client.
type Config struct {
	Visit *hall.Visit
	In    io.Reader
	Out   io.Writer
	// Raw says that In is a terminal's keys; Echo, that they are shown.
	Raw, Echo bool
	// Meter, which may be nil, paces the lines and is not charged for waits.
	Meter account.Meter
}

// Client is the lines to and from one visitor, held to the protocol's limits.
// It may follow many matches in turn, and is for one goroutine.
type Client struct {
	*console.Console
	ctx   context.Context
	visit *hall.Visit
	meter account.Meter
	// badLines counts the lines in a row that achieved nothing.
	badLines int
	// owed says that the last match ended on a question that a program has yet to answer.
	owed bool
}

// NewClient returns a client, whose waits end with ctx.
func NewClient(ctx context.Context, config Config) *Client {
	c := &Client{ctx: ctx, visit: config.Visit, meter: config.Meter}
	c.Console = console.New(ctx, console.Config{
		In: config.In, Out: config.Out, Raw: config.Raw, Echo: config.Echo,
		MaxLine: MaxLine, MaxUnended: maxUnended, MaxAhead: maxAhead,
		Idle: func(wait func()) error {
			c.exempt(wait)
			return c.awaitTurn()
		},
	})
	return c
}

func (c *Client) exempt(wait func()) {
	if c.meter == nil {
		wait()
		return
	}
	c.meter.Exempt(wait)
}

func (c *Client) awaitTurn() error {
	if c.meter == nil {
		return nil
	}
	return c.meter.AwaitTurn()
}

// Take is the console's, after a turn, so that lines sent ahead are paced too.
func (c *Client) Take(index int) console.Line {
	_ = c.awaitTurn() // the next Flush or Wait says that the session has ended
	return c.Console.Take(index)
}

// Await waits for a line, a notice, or the first of some times by the arcade's clock. A zero time never comes.
func (c *Client) Await(times ...time.Time) error {
	var alarm <-chan time.Time
	if times = slices.DeleteFunc(times, time.Time.IsZero); len(times) > 0 {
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
	if c.badLines++; c.badLines >= maxBadLines {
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
	c.exempt(func() {
		select {
		case <-time.After(length):
		case <-c.ctx.Done():
		}
	})
	return context.Cause(c.ctx)
}

// Emit writes one line of JSON.
func (c *Client) Emit(value any) {
	encoder := json.NewEncoder(c.Console)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a type that JSON cannot hold, which is a bug
	}
}
