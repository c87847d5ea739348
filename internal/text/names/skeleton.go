package names

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

//go:embed confusables.txt
var confusablesText string

// confusable is a character and the text that it looks like.
type confusable struct {
	char rune
	twin string
}

// confusables is in the order of its characters.
var confusables = sync.OnceValue(func() []confusable {
	table := make([]confusable, 0, strings.Count(confusablesText, "\n"))
	for line := range strings.Lines(confusablesText) {
		if line[0] == '#' {
			continue
		}
		var chars []rune
		for hex := range strings.FieldsSeq(line) {
			code, err := strconv.ParseInt(hex, 16, 32)
			if err != nil {
				panic(err)
			}
			chars = append(chars, rune(code))
		}
		table = append(table, confusable{chars[0], string(chars[1:])})
	}
	return table
})

// skeleton is equal for texts that Unicode lists as confusable (UTS #39).
func skeleton(s string) string {
	table := confusables()
	var looks strings.Builder
	for _, r := range norm.NFD.String(s) {
		if i, found := slices.BinarySearchFunc(table, r, func(c confusable, r rune) int { return cmp.Compare(c.char, r) }); found {
			looks.WriteString(table[i].twin)
		} else {
			looks.WriteRune(r)
		}
	}
	return norm.NFD.String(looks.String())
}
