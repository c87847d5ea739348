package keyboard

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Hint is for someone whose letters name no key.
const Hint = "Keys here are Latin letters. Switch your keyboard to English."

// Foreign says that text has something that an English keyboard does not type.
func Foreign(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// Fold respells in ASCII whatever means the same there: the wide forms that an
// input method types, and Arabic digits and question marks. It makes no guess.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '٠' && r <= '٩':
			return r - '٠' + '0'
		case r >= '۰' && r <= '۹':
			return r - '۰' + '0'
		case r == '؟':
			return '?'
		}
		return r
	}, width.Fold.String(text))
}

// Each row of layouts has what a keyboard types on the keys of qwerty. A dot is
// a key that is not guessed:
//   - Y, because a guess must never agree to anything. Russian has its "no" there.
//   - Cyrillic H and C, whose letters are on R and S of phonetic layouts.
//   - Arabic H, whose letter the B key also types.
//   - Kana E, whose letter an input method types for I.
const (
	qwerty  = "qwertyuiopasdfghjklzxcvbnm"
	layouts = "" +
		"йцуке.гшщзфывап.олдяч.мить" + // Russian
		".......ў...і.............." + // Ukrainian and Belarusian
		".ςερτ.θιοπασδφγηξκλζχψωβνμ" + // Greek
		"..קרא.וןםפשדגכעיחלךזסבהנמצ" + // Hebrew
		"ضصثقف.عهخحشسيبل.تنمئءؤر.ىة" + // Arabic
		"............ی......ظطز.ذدپ" + // Persian
		"ㅂㅈㄷㄱㅅ.ㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ" + // Korean
		"ㅃㅉㄸㄲㅆ...ㅒㅖ................" + // Korean, with Shift
		"たて.すか.なにらせちとしはきくまのりつさそひこみも" + // hiragana
		"タテ.スカ.ナニラセチトシハキクマノリツサソヒコミモ" + // katakana
		"ๆไำพะ.ีรนยฟหกดเ้่าสผปแอิืท" // Thai
)

// Guess is Fold in lower case, with each letter of another layout replaced by
// the Latin letter on the same key. It never guesses a y.
func Guess(text string) string {
	if !Foreign(text) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		if before, _, found := strings.Cut(layouts, string(r)); found && r != '.' {
			return rune(qwerty[utf8.RuneCountInString(before)%len(qwerty)])
		}
		return r
	}, Fold(text))
}
