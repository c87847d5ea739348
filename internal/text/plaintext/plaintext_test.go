package plaintext_test

import (
	"strings"
	"testing"
	"unicode"

	"arcade.example/arcade/internal/text/plaintext"
)

const wales = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"

func TestOrdinaryTextStaysAsItIs(t *testing.T) {
	for _, text := range []string{
		"so tired \U0001fae9", "\U0001fae9", wales + wales, "👩\u200d👧 ❤\ufe0f 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈 👍🏽 🇺🇦", "\uf8ff",
		"می\u200cروم", "שָׁלוֹם", "\u0600١٢", "ᠬᠠᠷ\u180eᠠ", "葛\U000e0100", "\U0002ebf0", "Vie\u0323\u0302t",
	} {
		if got, err := plaintext.Clean(text); err != nil || got != text {
			t.Errorf("%+q became %+q, %v", text, got, err)
		}
	}
}

func TestWhatCannotBeSeenGoes(t *testing.T) {
	for text, want := range map[string]string{
		"\u200fשלום!\u200f":                  "שלום!",
		"a\u202eb\u202c \u2067c\u2069\u061c": "ab c",
		"\ufeffco\u00adop\u200b \u2060 x":    "coop x",
		" a\u00a0b\r\n\tc\u2028d\u0085":      "a b c d",
		"hi\U000e0068\U000e0069":             "hi",
		"\u200f \u3164\u200d\u0301":          "",
	} {
		if got, err := plaintext.Clean(text); err != nil || got != want {
			t.Errorf("%+q became %+q, %v; want %+q", text, got, err, want)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[2J": "U+001B", "a\u009b": "U+009B", "Zo\xeb": "not UTF-8", "e" + strings.Repeat("\u0301\u200b", 5): "4 accents",
	} {
		if _, err := plaintext.Clean(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+q: %v; want %s", text, err, want)
		}
	}
}

func TestNoCharacterThatSteersATerminalStays(t *testing.T) {
	for r := range rune(unicode.MaxRune + 1) {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) && plaintext.Rune(r) == r {
			t.Errorf("%U stays", r)
		}
	}
}
