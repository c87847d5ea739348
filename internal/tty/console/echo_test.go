package console_test

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"pgregory.net/rapid"

	"arcade.example/arcade/internal/text/cells"
	"arcade.example/arcade/internal/tty/console"
	"arcade.example/arcade/internal/tty/keyboard"
	"arcade.example/arcade/internal/tty/lineedit"
)

// shown is what xterm shows for some output, with a # where its cursor is.
// The vt package will not do, for it loses wide letters at the end of a row.
func shown(output string, columns int) string {
	const up, rightHalf = '\v', "\x00"
	output = regexp.MustCompile(`\x1b\[\d*A`).ReplaceAllStringFunc(output, func(code string) string {
		rows, _ := strconv.Atoi(code[2 : len(code)-1])
		return strings.Repeat(string(up), max(rows, 1))
	})
	screen := slices.Repeat([]string{" "}, 40*columns)
	row, column := 0, 0
	for _, r := range output + "#" {
		switch width := cells.RuneWidth(r); {
		case r == '\n':
			row, column = row+1, 0
		case r == '\r':
			column = 0
		case r == '\b':
			column = max(min(column, columns-1)-1, 0)
		case r == up:
			row--
		case width == 0:
			screen[row*columns+column-1] += string(r)
		default:
			if column+width > columns {
				row, column = row+1, 0
			}
			copy(screen[row*columns+column:], []string{string(r), rightHalf}[:width])
			column += width
		}
	}
	var text strings.Builder
	for row := range slices.Chunk(screen, columns) {
		text.WriteString(strings.TrimRight(strings.Join(row, ""), " ") + "\n")
	}
	return strings.TrimSpace(text.String())
}

func looksLike(output, want string, columns int) bool {
	return shown(output, columns) == shown(want, columns)
}

func TestALineThatWrapsIsShownAsItIsEdited(t *testing.T) {
	packet := rapid.SampledFrom([]string{
		"a", "b c", "long word", "李", "李李李", "я", "e\u0301", "\u0301", "\x1b[D", "\x1b[D\x1b[D\x1b[D", "\x1b[C", "\x1b[H", "\x1b[F", "\x1b[3~", "\x7f", "\x17", "\x15", "\x0b",
	})
	rapid.Check(t, func(rt *rapid.T) {
		columns := rapid.IntRange(10, 15).Draw(rt, "columns")
		packets := append(rapid.SliceOfN(packet, 0, 25).Draw(rt, "packets"), "\r")
		var editor lineedit.Editor
		keys := keyboard.Decoder{Send: func(msg tea.Msg) { editor.Press(msg.(tea.KeyPressMsg)) }}
		var readers []io.Reader
		for _, packet := range packets {
			keys.Feed([]byte(packet))
			readers = append(readers, strings.NewReader(packet))
		}
		var out strings.Builder
		c := console.New(t.Context(), console.Config{In: io.MultiReader(readers...), Out: &out, Raw: true, Echo: true, MaxUnended: 1000})
		c.Columns = func() int { return columns }
		c.Prompt("Say:")
		if err := c.Wait(nil, nil); err != nil || c.Take(0).Text != editor.String() {
			rt.Fatalf("the line is not %q: %v", editor.String(), err)
		}
		if want := "Say: " + editor.String() + "\n"; !looksLike(out.String(), want, columns) {
			rt.Fatalf("%q shows\n%s\nwant\n%s", out.String(), shown(out.String(), columns), shown(want, columns))
		}
	})
}
