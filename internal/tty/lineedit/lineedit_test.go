package lineedit_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"arcade.example/arcade/internal/tty/keyboard"
	"arcade.example/arcade/internal/tty/lineedit"
)

// typeInto presses the keys in input.
func typeInto(e *lineedit.Editor, input string) {
	keys := keyboard.Decoder{PasteAsKeys: true, Send: func(msg tea.Msg) { e.Press(msg.(tea.KeyPressMsg)) }}
	keys.Feed([]byte(input))
	keys.End()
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
		typeInto(&e, input)
		if got := e.Take(); got != want || !e.Empty() {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestTheCursorMovesByWholeCharacters(t *testing.T) {
	const left, right, del = "\x1b[D", "\x1b[C", "\x1b[3~"
	const wales = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
	for input, want := range map[string]string{
		left + right + del:                "|",
		"ac" + left + "b":                 "ab|c",
		"a" + left + left + right + right: "a|",
		"李e\u0301" + left + left + right:  "李|e\u0301",
		"ae\u0301李" + left + left + del:   "a|李",
		"a李b" + left + "\x7f":             "a|b",
		"\U0001fae9" + wales + left:       "\U0001fae9|" + wales,
		"🇺🇦🇫🇷\x01" + right:                "🇺🇦|🇫🇷",
		"b\x1b[Ha\x1b[Fc":                 "abc|",
		"b\x1bOHa\x1bOFc\x1bOD":           "ab|c",
		"b\x1b[1~a\x1b[4~c":               "abc|",
		"b\x1b[7~a\x1b[8~c":               "abc|",
		"b\x01a\x05c\x02\x02\x06":         "ab|c",
		"one two six\x02\x02\x02\x17":     "one |six",
		"abc\x02\x15":                     "|c",
		"abc\x01\x04\x06\x0b":             "b|",
	} {
		var e lineedit.Editor
		typeInto(&e, input)
		if got := e.Before() + "|" + e.After(); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestALineKeepsToItsBounds(t *testing.T) {
	for want, e := range map[string]lineedit.Editor{"李": {MaxBytes: 5}, "李雷": {MaxRunes: 2}} {
		if change := e.Insert("李雷李"); change != (lineedit.Change{Full: true}) || e.String() != want {
			t.Errorf("got %+v and %q, want %q", change, e.String(), want)
		}
	}
}

func FuzzEditor(f *testing.F) {
	f.Add("a e\u0301\x7f👨\u200d👩\b李 x\x17\xff\x1b[97;1;27u\x15")
	f.Add("a" + strings.Repeat("\u0301", 60) + "\x7f")
	f.Fuzz(func(t *testing.T, input string) {
		e := lineedit.Editor{MaxBytes: 100, MaxRunes: 60}
		typeInto(&e, input)
		text := e.String()
		if !utf8.ValidString(e.Before()) || len(text) > 100 || utf8.RuneCountInString(text) > 60 || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			t.Errorf("the line is %q, and the cursor after %q", text, e.Before())
		}
	})
}
