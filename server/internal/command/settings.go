package command

import (
	"fmt"

	"github.com/spf13/pflag"

	"arcade.example/arcade/internal/face/words"
)

type toggle string

const (
	on  toggle = "on"
	off toggle = "off"
)

func settingsFlags(f *pflag.FlagSet, o *options) {
	f.Func("animation", "`on|off`: tumbling dice on the full screen", oneOf(&o.animation, on, off))
	f.Func("bell", "`on|off`: ring for your turn at a table, and for a notice", oneOf(&o.bell, on, off))
	f.Func("chat", "`on|off`: hear and take part in chat", oneOf(&o.chat, on, off))
	f.Func("ascii", "`on|off`: draw the full screen in ASCII, if it looks garbled", oneOf(&o.ascii, on, off))
}

func (c *call) settings() error {
	prefs := c.Visit.Account.Prefs()
	if c.animation != "" {
		prefs.NoAnimation = c.animation == off
	}
	if c.options.bell != "" {
		prefs.Bell = c.options.bell == on
	}
	if c.ascii != "" {
		prefs.ASCII = c.ascii == on
	}
	if c.options.chat != "" {
		prefs.NoChat = c.options.chat == off
	}
	if prefs != c.Visit.Account.Prefs() {
		if err := c.Visit.Account.SetPrefs(prefs); err != nil {
			return err
		}
	}
	word := map[bool]toggle{true: on, false: off}
	sentence := fmt.Sprintf("Animation is %s. The bell is %s. ASCII is %s. Chat is %s.", word[!prefs.NoAnimation], word[prefs.Bell], word[prefs.ASCII], word[!prefs.NoChat])
	if c.Visit.Account.Guest() {
		sentence += "\n" + words.GuestNotice
	}
	return c.answer(struct {
		Animation bool `json:"animation"`
		Bell      bool `json:"bell"`
		ASCII     bool `json:"ascii"`
		Chat      bool `json:"chat"`
	}{!prefs.NoAnimation, prefs.Bell, prefs.ASCII, !prefs.NoChat}, sentence)
}
