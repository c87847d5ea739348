package term

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/colorprofile"
)

// Environment is the only part of a client's environment that is kept.
type Environment struct {
	Term                        string
	colorTerm, noColor          string
	localeAll, localeType, lang string
}

// Set records a variable and reports whether it is one that matters.
func (e *Environment) Set(name, value string) bool {
	switch name {
	case "COLORTERM":
		e.colorTerm = value
	case "NO_COLOR":
		e.noColor = value
	case "LC_ALL":
		e.localeAll = value
	case "LC_CTYPE":
		e.localeType = value
	case "LANG":
		e.lang = value
	default:
		return false
	}
	return true
}

// legacyLocale reports whether a locale was sent and does not say UTF-8. Most
// clients that send none show UTF-8.
func legacyLocale(locale string) bool {
	return locale != "" && !strings.Contains(strings.ReplaceAll(strings.ToLower(locale), "-", ""), "utf8")
}

// Abilities is what a terminal can show.
type Abilities struct {
	FullScreen bool // it can move its cursor
	ASCII      bool // it cannot be trusted with other characters
	Profile    colorprofile.Profile
}

// Abilities judges the terminal by what the client sent, and by nothing on the
// server: no terminfo file is opened for a name that a stranger chose.
func (e *Environment) Abilities() Abilities {
	name := strings.ToLower(e.Term)
	family, _, _ := strings.Cut(strings.ReplaceAll(name, ".", "-"), "-")
	if family == "" || family == "dumb" || family == "unknown" {
		return Abilities{ASCII: true, Profile: colorprofile.NoTTY}
	}
	hardware := strings.HasPrefix(family, "vt") && family != "vte"
	locale := cmp.Or(e.localeAll, e.localeType, e.lang)
	can := Abilities{FullScreen: true, ASCII: hardware || legacyLocale(locale), Profile: colorprofile.ANSI}
	switch family {
	case "linux", "ansi", "cons25", "sun", "pcansi":
		// Console fonts lack most of the symbols, whatever the locale.
		can.ASCII = true
	case "screen", "tmux":
		// COLORTERM describes the terminal outside the multiplexer.
		if strings.Contains(name, "256color") {
			can.Profile = colorprofile.ANSI256
		}
	default:
		can.Profile = e.colors(name, family)
	}
	if hardware || e.noColor != "" || strings.HasSuffix(name, "-mono") || strings.HasSuffix(name, "-m") {
		can.Profile = colorprofile.ASCII
	}
	return can
}

func (e *Environment) colors(name, family string) colorprofile.Profile {
	switch strings.TrimPrefix(name, "xterm-") {
	case "kitty", "ghostty", "alacritty", "wezterm", "rio", "contour":
		return colorprofile.TrueColor
	}
	switch {
	case e.colorTerm == "truecolor", e.colorTerm == "24bit", family == "foot", strings.HasSuffix(name, "-direct"):
		return colorprofile.TrueColor
	case strings.Contains(name, "256color"):
		return colorprofile.ANSI256
	}
	return colorprofile.ANSI
}
