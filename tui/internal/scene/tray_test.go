package scene

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/tty/frame"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

func newTestTray(faces ...int) *Tray {
	s := New(yacht.Game{}, 1, 0)
	s.Choosing, s.Seats[0].Colour = true, canvas.Pink
	tray := s.NewTray(len(faces))
	tray.Set(faces)
	return tray
}

// drawn returns a tray in ASCII, with single spaces.
func drawn(tray *Tray, width, rows int) string {
	theme := canvas.ThemeFor(colorprofile.NoTTY, true)
	tray.scene.Art = art.For(theme)
	c := canvas.New(theme, width, 24)
	tray.Draw(c, rows)
	var shown frame.Frame
	c.Finish(&shown)
	return strings.Join(strings.Fields(shown.String()), " ")
}

func TestKeysMoveDiceAsideAndBack(t *testing.T) {
	tray := newTestTray(1, 2, 5, 5, 6)
	for _, step := range []struct{ key, argument, shown string }{
		{"5", "5", ">[5] 1 2 5 6"},
		{"5", "55", "[5]>[5] 1 2 6"},
		{"3", "55", "[5]>[5] 1 2 6"},
		{"right", "55", "[5] [5]> 1 2 6"},
		{"space", "155", ">[1] [5] [5] 2 6"},
		{"5", "1", "[1] 2 > 5 5 6"},
		{"1", "", "> 1 2 5 5 6"},
		{"left", "", "1 2 5 5 > 6"},
	} {
		tray.Press(step.key)
		if got := drawn(tray, 40, 1); got != step.shown || tray.Argument() != step.argument {
			t.Fatalf("after %+v: %q keeps %q", step, got, tray.Argument())
		}
	}
}

func TestKeptDiceLieStillInAThrow(t *testing.T) {
	tray := newTestTray(1, 2, 5, 5, 6)
	s := tray.scene
	s.Choosing, s.Air = false, Throw{Faces: []int{1, 1, 1}, Move: "roll 55"}
	for s.Tumble = 4; s.Tumble > 0; s.Tumble-- {
		got := drawn(tray, 40, 1)
		if !strings.HasPrefix(got, "[5] [5] ") || strings.Contains(got, "1") || len(strings.Fields(got)) != 5 {
			t.Errorf("at frame %d: %q", s.Tumble, got)
		}
	}
}

func TestEveryDieIsDrawnAtEverySize(t *testing.T) {
	tray := newTestTray(1, 2, 3, 4, 5, 6)
	tray.Keep("15")
	for _, size := range []struct {
		width, rows, count int
		mark               string
	}{{80, TrayRows, 21, "O"}, {50, TrayRows, 21, "O"}, {40, TrayRows, 12, "|"}, {80, 4, 12, "|"}, {40, 1, 2, "["}} {
		if got := drawn(tray, size.width, size.rows); strings.Count(got, size.mark) != size.count {
			t.Errorf("%+v: %q", size, got)
		}
	}
}
