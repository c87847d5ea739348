package chat

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzText(f *testing.F) {
	for _, text := range []string{"gg", " good\tluck! ", "\x1b[2J", "\u009b2J", "a\u202eb", "a\u2028b", "e\u0301\u0301\u0301\u0301\u0301", "👩\u200d👧", "\xff"} {
		f.Add(text)
	}
	unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	f.Fuzz(func(t *testing.T, text string) {
		line, err := clean(text)
		if err != nil {
			line = err.Error()
		} else if again, err := clean(line); err != nil || again != line {
			t.Errorf("%q cleans to %q, and that to %q, %v", text, line, again, err)
		}
		if line == "" || !utf8.ValidString(line) || utf8.RuneCountInString(line) > MaxText || strings.ContainsFunc(line, unsafe) {
			t.Errorf("%q shows as %q", text, line)
		}
	})
}
