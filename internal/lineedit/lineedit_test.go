package lineedit_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"arcade.example/arcade/internal/keyboard"
	"arcade.example/arcade/internal/lineedit"
)

// typeInto presses the keys in input, and returns what their changes add up to.
func typeInto(e *lineedit.Editor, input string) (shown string) {
	keys := keyboard.Decoder{PasteAsKeys: true, Send: func(msg tea.Msg) {
		change := e.Press(msg.(tea.KeyPressMsg))
		shown = strings.TrimSuffix(shown, change.Erased) + change.Added
	}}
	keys.Feed([]byte(input))
	keys.End()
	return shown
}

func TestEditing(t *testing.T) {
	for input, want := range map[string]string{
		"\x7fab\b":                       "a",
		"ae\u0301\u0323\x7f":             "a",
		"a👨\u200d👩\u200d👧\x7f":           "a",
		"a\u1112\u1161\u11ab\x7f":        "a",
		"aकि\x7f":                        "a",
		strings.Repeat("🇺🇦", 9) + "\x7f": strings.Repeat("🇺🇦", 8),
		"one two  \x17":                  "one ",
		"山田\u3000太郎\x17":                 "山田\u3000",
		"one two\x15x":                   "x",
		"علی\u200cرضا\u200d":             "علی\u200cرضا\u200d",
		"a\u202e\u200b\t\x1b[A\x1bbc":    "ac",
	} {
		var e lineedit.Editor
		if shown := typeInto(&e, input); shown != want || e.Take() != want || !e.Empty() {
			t.Errorf("%q: got %q, want %q", input, shown, want)
		}
	}
}

func TestALineKeepsToItsBounds(t *testing.T) {
	for want, e := range map[string]lineedit.Editor{"李": {MaxBytes: 5}, "李雷": {MaxRunes: 2}} {
		if change := e.Insert("李雷李"); change != (lineedit.Change{Added: want, Full: true}) || e.String() != want {
			t.Errorf("got %+v and %q, want %q", change, e.String(), want)
		}
	}
}

func FuzzEditor(f *testing.F) {
	f.Add("a e\u0301\x7f👨\u200d👩\b李 x\x17\xff\x1b[97;1;27u\x15")
	f.Add("a" + strings.Repeat("\u0301", 60) + "\x7f")
	f.Fuzz(func(t *testing.T, input string) {
		e := lineedit.Editor{MaxBytes: 100, MaxRunes: 60}
		shown := typeInto(&e, input)
		text := e.String()
		if text != shown || len(text) > 100 || utf8.RuneCountInString(text) > 60 || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			t.Errorf("the line is %q, and its changes add up to %q", text, shown)
		}
	})
}
