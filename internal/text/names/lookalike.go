package names

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Key is equal for names that differ only in letter case, width, punctuation,
// invisible characters or look-alike letters. Keys are stored, so a change
// here needs a new KeyVersion. A key is not for showing: Mia's is "rnla".
func Key(s string) string {
	var key strings.Builder
	for _, r := range norm.NFD.String(cases.Fold().String(norm.NFKC.String(s))) {
		key.WriteString(shape(r))
	}
	return respell.Replace(norm.NFD.String(key.String()))
}

// respell adds the look-alikes that Unicode's table lacks.
var respell = strings.NewReplacer(
	// A dot above hides in the dot of an i or a j.
	"l\u0307", "l", "j\u0307", "j",
	// A consonant, a virama and a joiner draw the same as Bengali's khanda ta,
	// Marathi's eyelash ra or one of Malayalam's chillus.
	"\u09ce", "\u09a4\u09cd",
	"\u0930\u094d\u0323", "\u0930\u094d",
	"\u0d7f", "\u0d15\u0d4d", "\u0d54", "\u0d2e\u0d4d", "\u0d55", "\u0d2f\u0d4d", "\u0d56", "\u0bb4\u0d4d",
)

// shape is what a case-folded character can pass for. A letter may have a
// Latin twin in one case only (Cyrillic В, not в), so both are tried.
func shape(r rune) string {
	if isSeparator(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		return ""
	}
	twin := skeleton(string(unicode.ToUpper(r)))
	if !isASCII(twin) {
		twin = skeleton(string(r))
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'i': // i is I, which is l
			return 'l'
		case unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Cn): // the table has letters newer than Go's
			return r
		}
		return -1
	}, strings.ToLower(skeleton(strings.ToLower(twin))))
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}

// reserved reports whether a name could pass for the arcade, its staff, or a
// label that it puts on a seat.
func reserved(name, key string) bool {
	unnumbered := Key(strings.TrimRightFunc(name, func(r rune) bool { return unicode.IsDigit(r) || isSeparator(r) }))
	for _, word := range []string{
		"admin", "administrator", "anonymous", "arcade", "arcade admin", "bot", "deleted", "deleted player",
		"moderator", "nobody", "operator", "root", "server", "staff", "sysop", "system", "you",
		"the arcade", "the computer", "easy computer", "classic computer", "perfect computer",
	} {
		if kept := Key(word); key == kept || unnumbered == kept {
			return true
		}
	}
	// The arcade adds a number, a level or a code to these.
	return strings.HasPrefix(key, Key("computer")) || strings.HasPrefix(key, Key("guest"))
}

// KeyVersion goes up whenever Key changes its answer for some name, so that
// the store knows to make its keys again.
const KeyVersion = 2
