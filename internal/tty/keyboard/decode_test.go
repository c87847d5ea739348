package keyboard

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// decode feeds the packets, a gap apart, and names what comes out.
func decode(gap time.Duration, packets ...string) []string {
	var got []string
	d := Decoder{Send: func(msg tea.Msg) {
		switch msg := msg.(type) {
		case tea.KeyPressMsg:
			got = append(got, msg.String())
		case tea.PasteMsg:
			got = append(got, "paste:"+msg.Content)
		}
	}}
	for _, packet := range packets {
		d.Feed([]byte(packet))
		for left := gap; d.Patience() > 0 && d.Patience() <= left; d.Timeout() {
			left -= d.Patience()
		}
	}
	d.End()
	return got
}

func bytesOf(input string) (packets []string) {
	for i := range len(input) {
		packets = append(packets, input[i:i+1])
	}
	return packets
}

var inputs = []struct {
	name, input string
	want        []string
}{
	{"ten keys in a packet", "jjkkrrsq ?", []string{"j", "j", "k", "k", "r", "r", "s", "q", "space", "?"}},
	{"arrows", "\x1b[A\x1bOB\x1b[1;5C", []string{"up", "down", "ctrl+right"}},
	{"keypad", "\x1bOq\x1bOp\x1bOy\x1bOm\x1bOn\x1bOj\x1bOX\x1bOM", []string{"1", "0", "9", "-", ".", "*", "=", "enter"}},
	{"rxvt", "\x1b[3$r\x1b[23$y\x1b[3^s\x1b[a", []string{"shift+delete", "r", "shift+f11", "y", "ctrl+delete", "s", "shift+up"}},
	{"mode reports", "\x1b[4;1$y\x1b[?2026;2$y\x1b[0n\x1b[I\x1b[Ob", []string{"b"}},
	{"other replies", "\x1bP1$r0m\x1b\\\x1bP!|00\x1b\\\x1b_Gi=1;OK\x1b\\\x1b]lrs\x1b\\\x1b^r\x1b\\\x1bXr\x1b\\b", []string{"b"}},
	{"escape", "\x1b", []string{"esc"}},
	{"escape then an arrow", "\x1b\x1b[A", []string{"esc", "up"}},
	{"line endings", "\r\n\n\r", []string{"enter", "enter", "enter"}},
	{"both backspaces", "\x08\x7f", []string{"backspace", "backspace"}},
	{"other scripts", "ë李", []string{"ë", "李"}},
	{"broken UTF-8", "\xe6\x9da\x9b\xff\xed\xa0\x80b", []string{"\ufffd", "a", "\ufffd", "\ufffd", "\ufffd", "\ufffd", "b"}},
	{"ctrl+z", "\x1a\x1b[122;5u\x03", []string{"ctrl+c"}},
	{"colour reply with BEL", "a\x1b]11;rgb:0000/0000/0000\ab", []string{"a", "b"}},
	{"colour reply with ST", "a\x1b]11;rgb:0000/0000/0000\x1b\\b", []string{"a", "b"}},
	{"version reply", "\x1bP>|tmux 3.3\x1b\\\x1b[?62;4cb", []string{"b"}},
	{"size as input", "\x1b[8;700;700t\x1b[48;700;700;1;1tb", []string{"b"}},
	{"mouse reports", "\x1b[<0M\x1b[<;m\x1b[<0;1;1M\x1b[Mrrr\x1b[1Mb", []string{"b"}},
	{"console function key", "\x1b[[Ab", []string{"b"}},
	{"endless sequence", "\x1b[" + strings.Repeat("1;", 5000) + "Ab", []string{"b"}},
	{"endless reply", "\x1b]" + strings.Repeat("r", 5000) + "\x03", []string{"ctrl+c"}},
	{"paste", "\x1b[200~Zoë\x1b[31m\r\x00x\x1b[201~b", []string{"paste:Zoë x", "b"}},
	{"long paste", "\x1b[200~" + strings.Repeat("r", 5000) + "\x1b[201~b", []string{"paste:" + strings.Repeat("r", maxHeld), "b"}},
	{"unfinished paste", "\x1b[200~rrr", nil},
}

func TestKeysDecodeTheSameHoweverTheyAreSplit(t *testing.T) {
	for _, c := range inputs {
		for split := range min(len(c.input), 100) {
			if got := decode(100*time.Millisecond, c.input[:split], c.input[split:]); !slices.Equal(got, c.want) {
				t.Errorf("%s, split at %d: got %q, want %q", c.name, split, got, c.want)
			}
		}
		if got := decode(100*time.Millisecond, bytesOf(c.input)...); !slices.Equal(got, c.want) {
			t.Errorf("%s, a byte at a time: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAltIsNotEscape(t *testing.T) {
	if got := decode(0, "\x1br"); !slices.Equal(got, []string{"alt+r"}) {
		t.Errorf("together: got %q", got)
	}
	for _, gap := range []time.Duration{0, 300 * time.Millisecond, 3 * time.Second} {
		for _, next := range []string{"help", "Pig", "Xi", "к"} {
			if got := strings.Join(decode(gap, "\x1b", next), ""); got != "esc"+next {
				t.Errorf("%v apart: got %q, want esc and %q", gap, got, next)
			}
		}
	}
}

func TestNoKeyIsLostAfterAKeyWithAlt(t *testing.T) {
	for _, alt := range "P]X^_[O" {
		for _, gap := range []time.Duration{0, 50 * time.Millisecond, 250 * time.Millisecond, time.Second, 3 * time.Second} {
			for typed, want := range map[string]string{
				"help\r": "helpenter", "1\r": "1enter", "?": "?", "к": "к", "\x1b[A": "up", "\x03": "ctrl+c", "r": "r", "q": "q", " ": "space",
			} {
				if alt == 'O' && gap < escapeWait && (typed == "r" || typed == "q") {
					continue // these are the bytes of the keypad's 2 and 1
				}
				got := decode(gap, append([]string{"\x1b" + string(alt)}, strings.SplitAfter(typed, "e")...)...)
				if strings.Join(got, "") != want {
					t.Errorf("alt+%c, then %q after %v: got %q", alt, typed, gap, got)
				}
			}
		}
	}
}

func TestTheTailOfASlowSequenceIsNeverTyped(t *testing.T) {
	for input, want := range map[string]string{
		"\x1b[C": "right", "\x1bOC": "right", "\x1b[1;5C": "ctrl+right", "\x1b[3~": "delete", "\x1b[?62;4c": "",
		"\x1b]11;rgb:cc/cc/cc\a": "", "\x1bP>|rxvt\x1b\\": "",
	} {
		for _, packets := range [][]string{bytesOf(input), {input[:1], input[1:]}, {input[:2], input[2:]}} {
			// An ESC that is alone for this long has already been sent as Escape.
			if got := strings.Join(decode(500*time.Millisecond, packets...), ""); strings.ReplaceAll(got, "esc", "") != want {
				t.Errorf("%q: got %q, want %q", packets, got, want)
			}
		}
	}
}

// FuzzKeys runs the decoder with no recover, so that any panic is found.
func FuzzKeys(f *testing.F) {
	for _, c := range inputs {
		f.Add([]byte(c.input[:min(len(c.input), 100)]), uint8(3))
	}
	f.Add([]byte("\x1b[97;1;27u\x1b[27;5;13~\x1b[65;30;97;1;0;1_\x1b[2$\x1bO5P"), uint8(0))
	f.Fuzz(func(t *testing.T, input []byte, split uint8) {
		d := Decoder{PasteAsKeys: split >= 128, Send: func(msg tea.Msg) {
			var text string
			switch msg := msg.(type) {
			case tea.KeyPressMsg:
				text = msg.Text
				if msg.String() == "ctrl+z" {
					t.Error("ctrl+z got through")
				}
			case tea.PasteMsg:
				text = msg.Content
			default:
				t.Errorf("a %T got through", msg)
			}
			if len(text) > maxHeld || strings.ContainsFunc(text, unicode.IsControl) {
				t.Errorf("the text %q got through", text)
			}
		}}
		for packet := range slices.Chunk(input, int(split%32)+1) {
			d.Feed(packet)
			for range split / 32 % 4 {
				d.Timeout()
			}
			if len(d.held) > maxHeld {
				t.Fatalf("%d bytes are held", len(d.held))
			}
		}
		d.End()
	})
}
