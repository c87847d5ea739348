package names

import (
	"slices"
	"strings"
	"unicode"
)

// strokes are East Asian letters that, among Latin ones, read as a dash, a dot or an l.
const strokes = "ー一ㄧ丨丶"

// checkScripts refuses the mixes of alphabets that could pass for another name
// and still have a key of their own.
func checkScripts(name string) error {
	parts := []string{name}
	if !oneSystem(name) {
		parts = strings.FieldsFunc(name, isSeparator)
	}
	for _, part := range parts {
		if !oneSystem(part) {
			return errScripts
		}
		if disguised(part) {
			return errDisguise
		}
	}
	if strings.ContainsAny(name, strokes) && slices.Equal(scriptsOf(spaceOut(name, strokes)), []string{"Latin"}) {
		return errDisguise
	}
	return nil
}

// disguised reports whether a text reads as one Latin name but has the key of
// another. Greek ν looks like v, yet shares a key with its capital, Ν.
func disguised(text string) bool {
	looks := skeleton(text)
	return isASCII(looks) && Key(looks) != Key(text)
}

// oneSystem reports whether a text keeps to one writing system. Japanese, Korean
// and Chinese each use several scripts, and Latin among them (UTS #39).
func oneSystem(text string) bool {
	used := scriptsOf(text)
	within := func(system ...string) bool {
		return !slices.ContainsFunc(used, func(script string) bool { return !slices.Contains(system, script) })
	}
	return len(used) <= 1 || within("Latin", "Han", "Hiragana", "Katakana") ||
		within("Latin", "Han", "Hangul") || within("Latin", "Han", "Bopomofo")
}

func scriptsOf(text string) (used []string) {
	for _, r := range text {
		if script := scriptOf(r); script != "" && !slices.Contains(used, script) {
			used = append(used, script)
		}
	}
	return used
}

// scriptOf is empty for what every script shares: digits, punctuation, accents.
func scriptOf(r rune) string {
	switch {
	case r == 'ー': // Unicode files the kana length mark under Common
		return "Katakana"
	case r == okina, !unicode.IsLetter(r) && unicode.In(r, unicode.Common, unicode.Inherited):
		return ""
	case unicode.Is(unicode.Latin, r):
		return "Latin"
	}
	for script, table := range unicode.Scripts {
		if unicode.Is(table, r) {
			return script
		}
	}
	return "Unknown"
}
