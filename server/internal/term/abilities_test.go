package term

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
)

func TestAbilitiesFollowTheClientAlone(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	t.Setenv("COLORTERM", "truecolor")
	full := func(p colorprofile.Profile, ascii bool) Abilities {
		return Abilities{FullScreen: true, ASCII: ascii, Profile: p}
	}
	for _, c := range []struct {
		term, variable string
		want           Abilities
	}{
		{"xterm-256color", "", full(colorprofile.ANSI256, false)},
		{"xterm-256color", "COLORTERM=truecolor", full(colorprofile.TrueColor, false)},
		{"xterm-256color", "NO_COLOR=please", full(colorprofile.ASCII, false)},
		{"xterm-256color", "LANG=de_DE.ISO-8859-1", full(colorprofile.ANSI256, true)},
		{"xterm", "LANG=C.UTF-8", full(colorprofile.ANSI, false)},
		{"xterm", "LC_ALL=C", full(colorprofile.ANSI, true)},
		{"xterm", "CLICOLOR_FORCE=1", full(colorprofile.ANSI, false)},
		{"xterm-kitty", "", full(colorprofile.TrueColor, false)},
		{"screen", "COLORTERM=truecolor", full(colorprofile.ANSI, false)},
		{"screen.xterm-256color", "", full(colorprofile.ANSI256, false)},
		{"tmux-256color", "", full(colorprofile.ANSI256, false)},
		{"vte-256color", "", full(colorprofile.ANSI256, false)},
		{"linux", "LANG=en_US.UTF-8", full(colorprofile.ANSI, true)},
		{"vt100", "COLORTERM=truecolor", full(colorprofile.ASCII, true)},
		{"dumb", "COLORTERM=truecolor", Abilities{ASCII: true, Profile: colorprofile.NoTTY}},
		{"", "", Abilities{ASCII: true, Profile: colorprofile.NoTTY}},
	} {
		env := Environment{Term: c.term}
		name, value, _ := strings.Cut(c.variable, "=")
		env.Set(name, value)
		if got := env.Abilities(); got != c.want {
			t.Errorf("TERM=%s %s: got %+v, want %+v", c.term, c.variable, got, c.want)
		}
	}
}

func TestFit(t *testing.T) {
	if got := Fit(0, 0); got != (Size{80, 24}) {
		t.Errorf("0 by 0 is %v", got)
	}
	if got := Fit(1<<32-1, 1<<31); got != (Size{maxWidth, maxHeight}) {
		t.Errorf("a huge window is %v", got)
	}
}
