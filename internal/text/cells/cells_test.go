package cells

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func TestWidth(t *testing.T) {
	for _, c := range []struct {
		text   string
		width  int
		agreed bool
	}{
		{"Ann", 3, true},
		{"Zoë", 3, true},
		{"李雷", 4, true},
		{"김수", 4, true},
		{"サーラ", 6, true},
		{"José", 4, false},
		{"Наташа", 6, false},
		{"x\u0301", 1, false},
		{"प्रिया", 5, false},
		{strings.Repeat("क्", 32) + "क", 33, false},
		{"\u1100\u1100\u1100", 6, false},
		{"علی\u200cرضا", 6, false},
		{"❤\ufe0f", 2, false},
	} {
		if width, agreed := Width(c.text), !strings.ContainsFunc(c.text, Disputed); width != c.width || agreed != c.agreed {
			t.Errorf("%q is %d wide, agreed %v; want %d, %v", c.text, width, agreed, c.width, c.agreed)
		}
	}
}

func TestNoMeasureIsWider(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "ë" + rapid.StringOf(rapid.RuneFrom([]rune("a é李김क्िൎำ\u0301\u200c\u200d\u1100\u1161\u11a8❤\ufe0f🎲🇫"))).Draw(t, "text")
		room := rapid.IntRange(0, 12).Draw(t, "room")
		short := Truncate(text, room)
		if Width(short) > room || Width(text) <= room && short != text {
			t.Fatalf("shortened to %q", short)
		}
		for _, measured := range []int{ansi.StringWidth(text), ansi.StringWidthWc(text)} {
			if measured > Width(text) || !strings.ContainsFunc(text, Disputed) && measured != Width(text) {
				t.Fatalf("measured as %d, but Width is %d", measured, Width(text))
			}
		}
	})
}
