package term

import (
	"strings"
	"testing"
)

func TestLocalesThatAreNotUTF8GetASCII(t *testing.T) {
	for locales, want := range map[string]bool{
		"C POSIX de_DE@euro ca_ES@euro en_US ru_RU zh_TW german ja_JP.eucJP de_DE.ISO-8859-15@euro en_US.UTF-16 C.ASCII en_IN eo sr_RS@latin": true,
		"C.UTF-8 en_US.utf8 UTF-8 de_DE.UTF-8@euro": false,
	} {
		for locale := range strings.FieldsSeq(locales) {
			env := Environment{Term: "xterm"}
			env.Set("LANG", locale)
			if got := env.Abilities().ASCII; got != want {
				t.Errorf("LANG=%s: ASCII is %v", locale, got)
			}
		}
	}
}

func TestTheStrongestLocaleVariableDecides(t *testing.T) {
	env := Environment{Term: "xterm"}
	for _, c := range []struct {
		name, value string
		ascii       bool
	}{{"LANG", "de_DE@euro", true}, {"LC_CTYPE", "UTF-8", false}, {"LC_ALL", "en_US", true}, {"LC_ALL", "", false}} {
		env.Set(c.name, c.value)
		if env.Abilities().ASCII != c.ascii {
			t.Errorf("after %s=%s, ASCII is %v", c.name, c.value, !c.ascii)
		}
	}
}
