package console_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"arcade.example/arcade/internal/tty/console"
)

func open(ctx context.Context, in io.Reader, out io.Writer, terminal bool) *console.Console {
	return console.New(ctx, console.Config{
		In: in, Out: out, Raw: terminal, Echo: terminal, MaxLine: 8, MaxUnended: 40, MaxAhead: 4,
	})
}

func readAll(c *console.Console) (lines []string, err error) {
	for err == nil && !c.Drained() {
		if len(c.Lines()) == 0 {
			err = c.Wait(nil, nil)
		} else if line := c.Take(0); line.TooLong {
			lines = append(lines, "(too long)")
		} else {
			lines = append(lines, line.Text)
		}
	}
	return lines, err
}

func TestLinesAreTheSameHoweverTheBytesArrive(t *testing.T) {
	for _, c := range []struct {
		name, input string
		terminal    bool
		lines       []string
		echo        string
		err         error
	}{
		{name: "endings", input: "a\nb\r\n\nc\rd", lines: []string{"a", "b", "", "c", "d"}},
		{name: "a pipe is not edited", input: "a\x7f\x03\n", lines: []string{"a\x7f\x03"}},
		{name: "the limit", input: "12345678\n123456789\nok\n", lines: []string{"12345678", "(too long)", "ok"}},
		{name: "no end", input: strings.Repeat("x", 41), err: console.ErrEndlessLine},
		{name: "enter", input: "a\r\nb\r", terminal: true, lines: []string{"a", "b"}, echo: "a\nb\n"},
		{name: "backspace", input: "\x7fa李\bb\r", terminal: true, lines: []string{"ab"}, echo: "ab\n"},
		{name: "word and line", input: "a b\x17\x15c\r", terminal: true, lines: []string{"c"}, echo: "c\n"},
		{name: "sequences", input: "\x1b[1;5Aa\x1bOPb\x1b]11;x\ac\x1bP1\x1b\\d\x1b[[A\r", terminal: true, lines: []string{"abcd"}, echo: "abcd\n"},
		{name: "an unended sequence", input: "\x1b]11;x\ra\r", terminal: true, lines: []string{"", "a"}, echo: "\na\n"},
		{name: "whole characters", input: "ae\u0301\x7f\r", terminal: true, lines: []string{"a"}, echo: "a\n"},
		{name: "the cursor", input: "李c\x1b[Db\x01\x04a\t\r", terminal: true, lines: []string{"a bc"}, echo: "a bc\n"},
		{name: "joiners", input: "ه\u200cا\r", terminal: true, lines: []string{"ه\u200cا"}, echo: "ه\u200cا\n"},
		{name: "the keypad", input: "\x1bOq\x1bOM", terminal: true, lines: []string{"1"}, echo: "1\n"},
		{name: "a paste", input: "\x1b[200~a\rb\x1b[201~\r", terminal: true, lines: []string{"a", "b"}, echo: "a\nb\n"},
		{name: "too much typing", input: "123456789\rok", terminal: true, lines: []string{"(too long)", "ok"}, echo: "12345678\nok"},
		{name: "endless keys", input: strings.Repeat("\x1b[A", 14), terminal: true, err: console.ErrEndlessLine},
		{name: "unprintables", input: "\x1a\xff\xe6\u202e\u009ba\x04\r", terminal: true, lines: []string{"\ufffd\ufffda"}, echo: "\ufffd\ufffda\n"},
		{name: "ctrl+c", input: "a\x03", terminal: true, echo: "a", err: console.ErrInterrupted},
		{name: "ctrl+d", input: "a\r\x04", terminal: true, lines: []string{"a"}, echo: "a\n", err: console.ErrInterrupted},
	} {
		for _, in := range []io.Reader{strings.NewReader(c.input), iotest.OneByteReader(strings.NewReader(c.input))} {
			var out strings.Builder
			con := open(t.Context(), in, &out, c.terminal)
			lines, err := readAll(con)
			if con.Flush() != nil || !slices.Equal(lines, c.lines) || strings.Contains(out.String(), "\x1b") || !looksLike(out.String(), c.echo, 80) || !errors.Is(err, c.err) {
				t.Errorf("%s: got %q, echo %q, %v; want %q, echo %q, %v", c.name, lines, out.String(), err, c.lines, c.echo, c.err)
			}
		}
	}
}

func TestNoKeyIsLostAfterEscapeOrAlt(t *testing.T) {
	for _, first := range []string{"\x1b", "\x1bP", "\x1b]", "\x1bX", "\x1b^", "\x1b_", "\x1b[", "\x1bO", "\x1b[3$"} {
		for _, gap := range []time.Duration{300 * time.Millisecond, 3 * time.Second} {
			synctest.Test(t, func(t *testing.T) {
				in, keys := io.Pipe()
				go func() {
					defer keys.Close()
					_, _ = io.WriteString(keys, first)
					time.Sleep(gap)
					_, _ = io.WriteString(keys, "rules\r")
				}()
				if lines, err := readAll(open(t.Context(), in, io.Discard, true)); err != nil || !slices.Equal(lines, []string{"rules"}) {
					t.Errorf("%v after %q: got %q, %v", gap, first, lines, err)
				}
			})
		}
	}
}

func TestCtrlLShowsTheQuestionAndTheTextAgain(t *testing.T) {
	for echo, want := range map[bool]string{true: "Move? ro\nMove? ro", false: "Move?\nMove?\n"} {
		var out strings.Builder
		c := console.New(t.Context(), console.Config{
			In: strings.NewReader("ro\f\f\f"), Out: &out, Raw: true, Echo: echo, MaxLine: 8, MaxUnended: 40, MaxAhead: 4,
		})
		c.Prompt("Move?")
		if lines, err := readAll(c); err != nil || !slices.Equal(lines, []string{"ro"}) || out.String() != want {
			t.Errorf("echo %v: got %q and %q, %v; want %q", echo, lines, out.String(), err, want)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestReadingStopsAheadAndEndsWithTheSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reads atomic.Int32
		endless := readerFunc(func(p []byte) (int, error) {
			reads.Add(1)
			return copy(p, "roll\n"), nil
		})
		ctx, cancel := context.WithCancel(t.Context())
		c := open(ctx, endless, io.Discard, false)
		go func() {
			synctest.Wait()
			cancel()
		}()
		var err error
		for err == nil {
			err = c.Wait(nil, nil)
		}
		// Beyond the lines, one read waits in the console and one in its reader.
		if !errors.Is(err, context.Canceled) || len(c.Lines()) != 4 || reads.Load() > 6 {
			t.Errorf("got %v, with %d lines after %d reads", err, len(c.Lines()), reads.Load())
		}
	})
}

func TestAReadersPanicReachesTheSession(t *testing.T) {
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v", got)
		}
	}()
	_, _ = readAll(open(t.Context(), readerFunc(func([]byte) (int, error) { panic("broken") }), io.Discard, false))
}
