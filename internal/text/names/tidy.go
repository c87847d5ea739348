package names

import (
	"strings"
	"unicode"

	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"arcade.example/arcade/internal/text/plaintext"
)

// tidy gives a name one spelling, whichever keyboard or file system it came
// from. It fails for characters that no name has.
func tidy(raw string) (name string, ok bool) {
	name, err := plaintext.Clean(raw)
	if err != nil {
		return "", false
	}
	// NFKC splits some marks that plainRune knows, and makes others.
	name = strings.Map(plainRune, norm.NFKC.String(strings.Map(plainRune, name)))
	name = strings.Join(strings.Fields(name), " ")
	if passesPRECIS(name) {
		return name, true
	}
	// PRECIS allows a joiner only where it changes a letter's shape. Elsewhere it is a slip.
	if unjoined := strings.NewReplacer("\u200c", "", "\u200d", "").Replace(name); unjoined != name {
		return tidy(unjoined)
	}
	return "", false
}

// passesPRECIS hides the separators, for PRECIS allows a middle dot only in Catalan.
func passesPRECIS(name string) bool {
	letters := strings.TrimSpace(spaceOut(name, separators))
	_, err := precis.Nickname.String(letters)
	return err == nil || letters == ""
}

// spaceOut turns some characters into spaces.
func spaceOut(name, characters string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(characters, r) {
			return ' '
		}
		return r
	}, name)
}

// plainRune undoes the many ways to type one mark, and drops what only styles a letter.
func plainRune(r rune) rune {
	const tatweel = '\u0640' // it stretches Arabic letters
	switch {
	case strings.ContainsRune("‘’‛ʼ´`′՚", r):
		return '\''
	case strings.ContainsRune("“”„", r):
		return '"'
	case strings.ContainsRune("•‧∙⋅", r):
		return '·'
	case strings.ContainsRune("،、", r):
		return ','
	case unicode.Is(unicode.Pd, r), r == '＝': // Japanese writes Jean-Paul with ＝
		return '-'
	case r == '፡': // the Ethiopic word space
		return ' '
	case r == tatweel, unicode.Is(unicode.Variation_Selector, r), unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r):
		return -1
	}
	return r
}
