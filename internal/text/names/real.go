package names

import (
	"errors"
	"fmt"
	"strings"
)

// realPunctuation is what class lists have beyond separators, as in "Lee, Ann (2B)" or an e-mail address.
const realPunctuation = `,()@+&"`

var (
	errRealLong       = fmt.Errorf("a name is at most %d bytes long", maxBytes)
	errRealCharacters = errors.New(`a name has only letters, digits, spaces and - _ . ' · , ( ) @ + & "`)
)

// Fold is equal for two real names that are one player's. All that reads a roster
// must agree on that, and strings.EqualFold differs over some Greek and Turkish.
func Fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(name, string(okina), "'"))
}

// Real is Clean for a name that the host vouches for. It need only be safe to
// show: it may be wide, mix alphabets, be a number or look like another.
func Real(raw string) (string, error) {
	name, ok := tidy(raw)
	switch {
	case !ok:
		return "", errRealCharacters
	case name == "":
		return "", errEmpty
	case len(name) > maxBytes:
		return "", errRealLong
	case !startsWell(name):
		return "", errStart
	}
	// As spaces, the marks of punctuation may stand in any order.
	err := checkSpelling(strings.TrimSpace(spaceOut(name, separators+realPunctuation)))
	switch {
	case errors.Is(err, errCharacters):
		return "", errRealCharacters
	case err != nil:
		return "", err
	case Key(name) == "":
		return "", errEmpty
	}
	return name, nil
}
