package keyboard

import (
	"strings"
	"testing"
)

func TestLettersAreGuessedByTheirKey(t *testing.T) {
	for want, typed := range map[string]string{
		"r": "R к К ρ Ρ ר ق ㄱ ㄲ す ス ｽ พ ｒ Ｒ", "s": "ы І σ ד س ㄴ と ト ห ｓ", "q": "й ض ㅂ た ๆ", "j": "о ξ ח ت ㅓ ま", "k": "л κ ל ن ㅏ の",
		"n": "т ν מ ى د ㅜ み", "m": "ь μ צ ة پ ㅡ も モ ท", "x": "ч χ ס ء ط ㅌ さ", "y": "ｙ Ｙ", "?": "？ ؟", "10": "１０ ١٠ ۱۰", "roll": "кщдд ｒｏｌｌ",
	} {
		for text := range strings.FieldsSeq(typed) {
			if got := Guess(text); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestNoGuessAgreesOrIsAmbiguous(t *testing.T) {
	for _, r := range "нНυטغㅛんンрсاé." {
		if got := Guess("ж" + string(r)); got != "ж"+strings.ToLower(string(r)) {
			t.Errorf("%q was guessed: %q", r, got)
		}
	}
	letters := []rune(layouts)
	if len(letters)%len(qwerty) != 0 {
		t.Fatalf("%d letters are not whole rows", len(letters))
	}
	for at, r := range letters {
		if key := qwerty[at%len(qwerty)]; r != '.' && (key == 'y' || Guess(string(r)) != string(key)) {
			t.Errorf("%q is on the key %c, and is guessed as %q", r, key, Guess(string(r)))
		}
	}
}
