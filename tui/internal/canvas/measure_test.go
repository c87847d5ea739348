package canvas

import (
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/width"
)

// byCodePoint measures as wcwidth does, with ambiguous letters of the given width.
func byCodePoint(ambiguous int) func(string) int {
	return func(s string) (n int) {
		for _, r := range s {
			switch kind := width.LookupRune(r).Kind(); {
			case unicode.In(r, unicode.Mn, unicode.Cf):
			case kind == width.EastAsianWide:
				n += 2
			case kind == width.EastAsianAmbiguous && unicode.IsLetter(r):
				n += ambiguous
			default:
				n++
			}
		}
		return n
	}
}

// columnOf is where a terminal that measures so draws mark, in a row with no styles.
func columnOf(row, mark string, measure func(string) int) int {
	before, _, _ := strings.Cut(row, mark)
	at := strings.LastIndex(before, "\x1b[")
	if at < 0 {
		return measure(before)
	}
	parser := ansi.NewParser()
	_, _, n, _ := ansi.DecodeSequence(before[at:], ansi.NormalState, parser)
	column, _ := parser.Param(0, 1)
	return column - 1 + measure(before[at+n:])
}

// stockColumnOf is where Bubble Tea's renderer draws mark.
func stockColumnOf(row, mark string) int {
	screen := uv.NewScreenBuffer(200, 1)
	uv.NewStyledString(row).Draw(screen, screen.Bounds())
	for x := range screen.Width() {
		if screen.CellAt(x, 0).Content == mark {
			return x
		}
	}
	return -1
}

func TestNoNameMovesAColumn(t *testing.T) {
	measures := map[string]func(string) int{
		"cluster": ansi.StringWidth, "code point": byCodePoint(1), "wide ambiguous": byCodePoint(2),
	}
	for _, name := range []string{
		"Ann", "李雷", "José", "Наташа", "प्रिया", "สมศักดิ์", "ジョン・スミス", "علی\u200cرضا", "ශ්\u200dරී", "അവന്\u200d",
		"\u1100\u1100\u1161", strings.Repeat("क्", 32) + "क", strings.Repeat("कािी", 16),
	} {
		for _, ascii := range []bool{false, true} {
			// The wider window has a margin and a cabinet.
			for window, want := range map[int]int{40: 25, 120: 46} {
				c := New(ThemeFor(colorprofile.NoTTY, ascii), window, 26)
				c.Space(2).Clip(Plain, name, 20).To(24).Text(Plain, "#").End()
				frame := finished(c)
				before, _, shown := strings.Cut(frame, "#")
				if !shown {
					t.Fatalf("%q hides what follows it", name)
				}
				row := before[strings.LastIndex(before, "\n")+1:] + "#"
				for way, measure := range measures {
					if got := columnOf(row, "#", measure); got != want {
						t.Errorf("by %s, column %d and not %d: %q", way, got, want, row)
					}
				}
				if got := stockColumnOf(row, "#"); got != want {
					t.Errorf("on the stock renderer, column %d and not %d: %q", got, want, row)
				}
			}
		}
	}
}

func TestJoinersAreDrawnOnlyBetweenLetters(t *testing.T) {
	for text, want := range map[string]string{"علی\u200cرضا": "علی\u200cرضا", "ශ්\u200dරී": "ශ්\u200dරී", "ന്\u200d ★": "ന് ★", "a\u200bb": "a?b"} {
		if got := printable(text); got != want {
			t.Errorf("%+q is drawn as %+q", text, got)
		}
	}
}
