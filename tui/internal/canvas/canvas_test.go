package canvas

import (
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"arcade.example/arcade/internal/tty/frame"
)

func finished(c *Canvas) string {
	var drawn frame.Frame
	c.Finish(&drawn)
	return drawn.String()
}

func TestNoTextOverflowsOrActsOnTheTerminal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 120).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")
		ascii := rapid.Bool().Draw(t, "ascii")
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab  李雷ë█·\x1b\a\r\n\u009b\u202e")))
		c := New(ThemeFor(colorprofile.NoTTY, ascii), width, height)
		for _, s := range rapid.SliceOf(text).Draw(t, "texts") {
			c.Text(Pink, s).Number(Bold, len(s), 3).Wrap(Dim, s).Right(Blue, s, c.Width).End().Centre(Plain, s)
		}
		rows := strings.Split(finished(c), "\n")
		if len(rows) > height {
			t.Fatalf("%d rows in a window of %d", len(rows), height)
		}
		for _, row := range rows {
			if ansi.StringWidth(row) > width || strings.ContainsAny(row, "\x1b\a\r\u009b\u202e") {
				t.Fatalf("row %q in a window %d wide", row, width)
			}
			if ascii && strings.ContainsFunc(row, func(r rune) bool { return r > '~' }) {
				t.Fatalf("row %q is not ASCII", row)
			}
		}
	})
}

func TestASCIIKeepsColumnsStraight(t *testing.T) {
	c := New(ThemeFor(colorprofile.NoTTY, true), 10, 2)
	c.Text(Plain, "李雷").To(6).Text(Plain, "│").End().Text(Plain, "Zoë").To(6).Text(Plain, "│")
	if got, want := finished(c), "????  |\nZoe   |"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBreak(t *testing.T) {
	for _, test := range []struct{ text, line, rest string }{
		{"one two", "one two", ""},
		{"one two three", "one two", "three"},
		{"one three", "one", "three"},
		{"0123456789", "0123456", "789"},
		{"李雷李雷", "李雷李", "雷"},
		{"a\nb", "a", "b"},
	} {
		if line, rest := Break(test.text, 7); line != test.line || rest != test.rest {
			t.Errorf("Break(%q) = %q, %q; want %q, %q", test.text, line, rest, test.line, test.rest)
		}
	}
}

func TestColoursAreReadableOnBlackAndOnWhite(t *testing.T) {
	linear := func(channel uint32) float64 { return math.Pow((float64(channel)/0xffff+0.055)/1.055, 2.4) }
	for colour := Dim; colour <= Red; colour++ {
		indexed, _ := shade(colour)
		r, g, b, _ := indexed.RGBA()
		// This is WCAG's relative luminance, with the 0.05 of its contrast ratio.
		light := 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
		if contrast := min(light/0.05, 1.05/light); contrast < 3.3 {
			t.Errorf("colour %d has a contrast of only %.1f", indexed, contrast)
		}
	}
}
