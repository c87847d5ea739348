package term

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// decode feeds each part as its own packet, and names what comes out.
func decode(parts ...string) []string {
	var got []string
	d := decoder{send: func(msg tea.Msg) {
		switch msg := msg.(type) {
		case tea.KeyPressMsg:
			got = append(got, msg.String())
		case tea.PasteMsg:
			got = append(got, "paste:"+msg.Content)
		}
	}}
	for _, part := range parts {
		d.feed([]byte(part))
	}
	d.giveUp()
	return got
}

var inputs = []struct {
	name, input string
	want        []string
}{
	{"ten keys in a packet", "jjkkrrsq ?", []string{"j", "j", "k", "k", "r", "r", "s", "q", "space", "?"}},
	{"arrows", "\x1b[A\x1bOB\x1b[1;5C", []string{"up", "down", "ctrl+right"}},
	{"escape", "\x1b", []string{"esc"}},
	{"escape then an arrow", "\x1b\x1b[A", []string{"esc", "up"}},
	{"line endings", "\r\n\n\r", []string{"enter", "enter", "enter"}},
	{"both backspaces", "\x08\x7f", []string{"backspace", "backspace"}},
	{"other scripts", "ë李", []string{"ë", "李"}},
	{"broken UTF-8", "\xe6\x9da\x9b\xff\xed\xa0\x80b", []string{"a", "b"}},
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
	{"long paste", "\x1b[200~" + strings.Repeat("r", 5000) + "\x1b[201~b", []string{"paste:" + strings.Repeat("r", maxPaste), "b"}},
	{"unfinished paste", "\x1b[200~rrr", nil},
}

func TestKeysDecodeTheSameHoweverTheyAreSplit(t *testing.T) {
	for _, c := range inputs {
		if got := decode(c.input); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		var bytes []string
		for i := range len(c.input) {
			bytes = append(bytes, c.input[i:i+1])
		}
		if got := decode(bytes...); !slices.Equal(got, c.want) {
			t.Errorf("%s, a byte at a time: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAltIsNotEscape(t *testing.T) {
	if got := decode("\x1br"); !slices.Equal(got, []string{"alt+r"}) {
		t.Errorf("together: got %q", got)
	}
	if got := decode("\x1b", "r"); !slices.Equal(got, []string{"esc", "r"}) {
		t.Errorf("apart: got %q", got)
	}
}

// FuzzKeys runs the decoder with no recover, so that any panic is found.
func FuzzKeys(f *testing.F) {
	for _, c := range inputs {
		f.Add([]byte(c.input[:min(len(c.input), 100)]), uint8(3))
	}
	f.Add([]byte("\x1b[97;1;27u\x1b[27;5;13~\x1b[65;30;97;1;0;1_\x1b[2$\x1bO5P"), uint8(0))
	f.Fuzz(func(t *testing.T, input []byte, split uint8) {
		d := decoder{send: func(msg tea.Msg) {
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
			if len(text) > maxPaste || strings.ContainsFunc(text, unicode.IsControl) {
				t.Errorf("the text %q got through", text)
			}
		}}
		for packet := range slices.Chunk(input, int(split)+1) {
			d.feed(packet)
			if len(d.held) > maxPaste {
				t.Fatalf("%d bytes are held", len(d.held))
			}
		}
		d.giveUp()
	})
}
