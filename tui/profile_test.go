package tui

import (
	"strings"
	"testing"
	"testing/synctest"
	"unicode"
)

func plain(p *player) bool {
	return !strings.ContainsFunc(p.text(), func(r rune) bool { return r > unicode.MaxASCII })
}

func TestGoldenASCIITakesEffectAtOnceAndIsRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArcade(t)
		p := a.player("ann")
		p.choose("Profile")
		p.inspect("ascii", "ASCII off (garbled? press "+keyASCII.label()+")", chooseKey)
		p.keys(keyASCII.label())
		p.expect("ASCII on")
		if next := a.player("ann"); !plain(p) || !plain(next) {
			t.Fatalf("not plain ASCII:\n%s\n%s", p.text(), next.text())
		}
		p.keys(keyASCII.label())
		if plain(p) || plain(a.player("ann")) {
			t.Errorf("still ASCII:\n%s", p.text())
		}
	})
}

func TestTheSettingCannotTakeASCIIFromATerminalThatNeedsIt(t *testing.T) {
	a := newArcade(t)
	p := a.player("ann")
	p.needsASCII = true
	p.choose("Profile")
	p.keys(keyASCII.label() + " " + keyASCII.label())
	p.expect("ASCII off (but on in this window)")
	if !plain(p) {
		t.Errorf("not plain ASCII:\n%s", p.text())
	}
}
