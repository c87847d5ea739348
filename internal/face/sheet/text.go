package sheet

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What spreadsheets read as something other than text, in the languages that most of them run in.
const (
	// formulaStarts has the full-width forms too, and the # of an error such as #N/A.
	formulaStarts = "=+-@#＝＋－＠"

	truthValues = `true false wahr falsch vrai faux verdadero verdadeiro vero falso waar onwaar
		sant falskt prawda fałsz истина ложь`

	// numberWords stand beside digits in an exponent, a time, a date or a price.
	numberWords = `e t z a p am pm uhr st nd rd th de eur usd chf kr r zł 年 月 日 時 时 分 秒 년 월 일`

	months = `january february march april may june july august september october november december
		januar jänner februar märz mrz mai juni juli oktober dezember
		janvier février mars avril juin juillet août septembre octobre novembre décembre
		enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
		gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
		janeiro fevereiro março maio junho julho setembro outubro novembro dezembro
		januari februari maart mrt mei maj augustus augusti`
)

// keepAsText puts an apostrophe in front of a text that a spreadsheet would convert or run.
// CSV has no other way to say so: quotes do not stop a conversion.
func keepAsText(text string) string {
	text = strings.Map(blankControl, text)
	if isConverted(strings.ToLower(strings.TrimSpace(text))) {
		return "'" + text
	}
	return text
}

// blankControl keeps a cell on its line, and from steering a terminal that shows the file.
func blankControl(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
		return ' '
	}
	return r
}

func isConverted(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	if strings.ContainsRune(formulaStarts, first) || isAmong(truthValues, text) {
		return true
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.ContainsFunc(text, unicode.IsDigit) && !slices.ContainsFunc(words, isPlainWord)
}

// isPlainWord says that no number or date has this word in it. A month may be cut to three letters.
func isPlainWord(word string) bool {
	isMonth := utf8.RuneCountInString(word) >= 3 &&
		slices.ContainsFunc(strings.Fields(months), func(month string) bool { return strings.HasPrefix(month, word) })
	return !isMonth && !isAmong(numberWords, word)
}

func isAmong(list, word string) bool { return slices.Contains(strings.Fields(list), word) }
