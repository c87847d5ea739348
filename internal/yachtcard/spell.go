package yachtcard

import "strings"

// ThreeKind is how Spell writes the box that the game of thirteen boxes has, and Yacht lacks.
const ThreeKind = "three-kind"

// Spell turns what people call a box, in lower case, into its name or the start
// of that: "4 of a kind" is "four-kind", and "lg" is "large".
func Spell(typed string) string {
	var words []string
	for _, word := range strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(" -_.", r) }) {
		if word != "of" && word != "a" {
			words = append(words, spellWord(word))
		}
	}
	name := strings.Join(words, "-")
	if name == "five-kind" {
		return Yacht.String()
	}
	return name
}

func spellWord(word string) string {
	word = strings.NewReplacer("'", "", "’", "").Replace(word)
	for _, spellings := range []string{
		"one 1", "two 2", "three 3", "four 4", "five 5", "six 6",
		"ones 1s ace aces", "twos 2s deuces", "threes 3s", "fours 4s", "fives 5s", "sixes 6s",
		"choice cha chan chanc chance",
		"three-kind 3k 3kind 3oak threekind trips",
		"four-kind 4k 4kind 4oak fourkind quads",
		"full-house fh fullhouse",
		"small sm sml little short low", "small-straight ss smallstraight",
		"large lg lrg big long high", "large-straight ls largestraight",
		"yacht yah yaht yahtz yahtze yahtzee yahtzy yatzee yatzy yachtzee",
	} {
		name, others, _ := strings.Cut(spellings, " ")
		if strings.Contains(" "+others+" ", " "+word+" ") {
			return name
		}
	}
	return word
}
