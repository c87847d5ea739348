package tui

import (
	"fmt"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// pin adds the frame to the test's golden file: its text, and then its styles a row at a time.
// In "~ 3: 2=b168 9=-", row 3 turns bold in colour 168 at column 2, and plain at column 9.
// It records the cells as they are seen, whichever escape codes drew them.
func (p *player) pin(name string) {
	screen := uv.NewScreenBuffer(p.width, p.height)
	screen.Method = ansi.GraphemeWidth
	uv.NewStyledString(p.View().Content).Draw(screen, screen.Bounds())
	var text, styles strings.Builder
	for y, row := range screen.Lines {
		text.WriteString(strings.TrimRight(row.String(), " ") + "\n")
		if runs := styleRuns(row); runs != "" {
			fmt.Fprintf(&styles, "~ %d:%s\n", y, runs)
		}
	}
	fmt.Fprintf(p.frames, "=== %s, %dx%d\n%s\n%s\n", name, p.width, p.height, strings.TrimRight(text.String(), "\n"), styles.String())
}

// styleRuns gives each column at which the style changes, and the new style, as in " 2=b168 9=-".
func styleRuns(row uv.Line) string {
	var runs strings.Builder
	worn := "-"
	for x, cell := range row {
		style := styleName(cell.Style)
		// A blank shows no style but a background or a line, so it belongs to the run before it.
		unseen := cell.Content == " " && !strings.ContainsAny(worn+style, "/ru")
		if cell.Width == 0 || unseen || style == worn {
			continue
		}
		fmt.Fprintf(&runs, " %d=%s", x, style)
		worn = style
	}
	return runs.String()
}

// styleName is a letter for each attribute, then the colour, then a slash and the background. Plain is "-".
func styleName(style uv.Style) string {
	name := ""
	for _, attribute := range []struct {
		bit    uint8
		letter string
	}{{uv.AttrBold, "b"}, {uv.AttrFaint, "f"}, {uv.AttrItalic, "i"}, {uv.AttrReverse, "r"}} {
		if style.Attrs&attribute.bit != 0 {
			name += attribute.letter
		}
	}
	if style.Underline != uv.UnderlineNone {
		name += "u"
	}
	name += colourName(style.Fg)
	if style.Bg != nil {
		name += "/" + colourName(style.Bg)
	}
	return pick(name == "", "-", name)
}

func colourName(colour color.Color) string {
	if colour == nil {
		return ""
	}
	return fmt.Sprint(colour)
}
