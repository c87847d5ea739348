// Package console is a session's text in and out, a line at a time. It reads a
// bounded way ahead, and on a terminal it echoes and edits as a shell would.
package console

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"
)

// Why a console stops waiting for good.
var (
	ErrInterrupted = errors.New("the user pressed ctrl+c or ctrl+d")
	ErrEndlessLine = errors.New("a line of input has no end")
)

const (
	chunkSize = 256
	// minColumns is the narrowest window that is believed.
	minColumns = 10
)

// Config describes a console.
type Config struct {
	In  io.Reader
	Out io.Writer
	// Raw says that In is a terminal's keys; Echo, that they are shown.
	Raw, Echo bool
	// MaxLine is the most bytes that a line keeps, and MaxUnended the most
	// that may arrive without a line ending.
	MaxLine, MaxUnended int
	// MaxAhead is how many lines may wait to be taken before reading pauses.
	MaxAhead int
	// Idle runs each wait for input. An error that it returns ends Wait. It may be nil.
	Idle func(wait func()) error
}

// Line is one line of input, without its ending.
type Line struct {
	Text string
	// TooLong marks a line whose text was thrown away.
	TooLong bool
}

// source turns chunks of input into lines.
type source interface {
	// feed gives it a chunk, and busy says that some of that is still unused.
	feed(chunk []byte)
	busy() bool
	// advance uses input up to the end of a line, and says whether it found one.
	advance() (ended bool, _ error)
	// take returns the line and starts the next.
	take() Line
}

// Console is for one goroutine. Output is held until Flush or Wait.
type Console struct {
	// Columns, if it is set, gives the width of a terminal that can move its cursor up.
	Columns func() int

	ctx    context.Context
	config Config
	source source
	// terminal is the source if the input is raw, and otherwise nil.
	terminal *terminal

	chunks  chan []byte // nil until input is first wanted
	crash   any         // the reader's panic; read it only once chunks is closed
	unended int         // bytes read since the chunk that last ended a line
	lines   []Line
	// closed says that the input has ended; ended, that all of it has been used.
	closed, ended bool

	out      bytes.Buffer
	question string
	echo     echo
}

// New returns a console. Its reader, if it ever starts, stops once ctx has
// ended and a Read of In has returned.
func New(ctx context.Context, config Config) *Console {
	if config.Idle == nil {
		config.Idle = func(wait func()) error { wait(); return nil }
	}
	c := &Console{ctx: ctx, config: config, source: &pipe{limit: config.MaxLine}}
	c.echo = echo{out: &c.out, columns: math.MaxInt}
	if config.Raw {
		c.terminal = newTerminal(c)
		c.source = c.terminal
	}
	return c
}

// Write adds output, on a line of its own if something is being typed. It never fails.
func (c *Console) Write(p []byte) (int, error) {
	c.EndLine()
	return c.out.Write(p)
}

// EndLine moves past a prompt or half-typed text.
func (c *Console) EndLine() {
	if c.echo.line != "" {
		c.echo.end()
	}
}

// Print adds output with no line ending.
func (c *Console) Print(text string) {
	c.EndLine()
	c.out.WriteString(text)
}

// Say adds one line of output.
func (c *Console) Say(text string) {
	c.Print(text)
	c.out.WriteByte('\n')
}

// Sayf is Say with a format.
func (c *Console) Sayf(format string, args ...any) { c.Say(fmt.Sprintf(format, args...)) }

// Prompt asks a question, or with "" withdraws it. With echo the answer is
// typed beside it; otherwise it is a whole line, as a pipe's reader expects.
func (c *Console) Prompt(question string) {
	c.question = question
	c.EndLine()
	if question != "" && !c.config.Echo {
		c.Say(question)
	}
}

// Flush sends the output.
func (c *Console) Flush() error {
	if c.out.Len() > 0 {
		if _, err := c.out.WriteTo(c.config.Out); err != nil {
			return err
		}
	}
	return context.Cause(c.ctx)
}

// Lines returns the lines that wait to be taken, oldest first.
func (c *Console) Lines() []Line { return c.lines }

// Take removes and returns one of Lines.
func (c *Console) Take(index int) Line {
	line := c.lines[index]
	c.lines = slices.Delete(c.lines, index, index+1)
	return line
}

// Drained says that the input has ended and every line has been taken.
func (c *Console) Drained() bool { return c.ended && len(c.lines) == 0 }

// Wait sends the output, and returns once there is another line, the input has
// ended, or notice or alarm has fired.
func (c *Console) Wait(notice <-chan struct{}, alarm <-chan time.Time) error {
	if c.chunks == nil {
		c.chunks = make(chan []byte)
		go c.read()
	}
	c.showTyping()
	had, hadEnded := len(c.lines), c.ended
	for {
		if err := c.collectLines(); err != nil {
			return err
		}
		if err := c.Flush(); err != nil {
			return err
		}
		if len(c.lines) > had || c.ended != hadEnded {
			return nil
		}
		if woken, err := c.awaitInput(notice, alarm); woken || err != nil {
			return err
		}
	}
}

// awaitInput passes the next input to the source, unless something else wakes it first.
func (c *Console) awaitInput(notice <-chan struct{}, alarm <-chan time.Time) (woken bool, err error) {
	var chunks <-chan []byte
	var timeout <-chan time.Time
	if !c.closed && !c.source.busy() {
		chunks = c.chunks
		if c.terminal != nil {
			timeout = c.terminal.awaitTimeout()
		}
	}
	var chunk []byte
	var more, timedOut bool
	err = c.config.Idle(func() {
		select {
		case chunk, more = <-chunks:
		case <-timeout:
			timedOut = true
		case <-notice:
			woken = true
		case <-alarm:
			woken = true
		case <-c.ctx.Done():
		}
	})
	if cause := context.Cause(c.ctx); cause != nil {
		return woken, cause
	}
	switch {
	case woken || err != nil:
	case timedOut:
		c.terminal.timeOut()
	default:
		c.unended += len(chunk)
		c.source.feed(chunk)
		if !more {
			c.closeInput()
		}
	}
	return woken, err
}

// showTyping shows the question and what has been typed.
func (c *Console) showTyping() {
	if !c.config.Echo || c.terminal == nil {
		return
	}
	if c.Columns != nil {
		if columns := max(c.Columns(), minColumns); columns != c.echo.columns {
			// Terminals reflow a line each in their own way, so it starts afresh.
			c.EndLine()
			c.echo.columns = columns
		}
	}
	prompt := ""
	if c.question != "" {
		prompt = c.question + " "
	}
	c.echo.show(prompt+c.terminal.editor.Before(), c.terminal.editor.After())
}

// collectLines turns pending input into lines. With echo it stops after each, so
// that what was typed ahead appears beside the question that it answers.
func (c *Console) collectLines() error {
	room := c.config.MaxAhead
	if c.config.Echo {
		room = 1
	}
	for c.source.busy() && len(c.lines) < room {
		ended, err := c.source.advance()
		if err != nil {
			return err
		}
		if ended {
			c.lines = append(c.lines, c.source.take())
			c.unended = 0
		}
	}
	switch {
	case c.source.busy():
	case c.unended > c.config.MaxUnended:
		return ErrEndlessLine
	case c.closed:
		// A last line counts without its newline.
		if line := c.source.take(); line != (Line{}) {
			c.lines = append(c.lines, line)
		}
		c.ended = true
	}
	return nil
}

func (c *Console) closeInput() {
	if c.crash != nil {
		// The session's own goroutine is where a panic is contained and logged.
		panic(c.crash)
	}
	c.closed = true
	if c.terminal != nil {
		c.terminal.decoder.End()
	}
}

func (c *Console) read() {
	defer close(c.chunks)
	defer func() { c.crash = recover() }()
	for {
		chunk := make([]byte, chunkSize)
		n, err := c.config.In.Read(chunk)
		select {
		case c.chunks <- chunk[:n]:
		case <-c.ctx.Done():
			return
		}
		if err != nil {
			return
		}
	}
}
