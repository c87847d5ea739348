// Package recordfile reads a match's record as a person saved it.
package recordfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/text/textfile"
)

const (
	maxBytes = 16 << 20
	hint     = "save one with: ssh HOST record MATCH --json > FILE"
)

// Read decodes exactly one record. It ignores fields that it does not know, but
// refuses JSON that another reader could take to mean something else.
func Read(r io.Reader) (record.Record, error) {
	var match record.Record
	text, err := textfile.Read(r, maxBytes)
	switch {
	case err != nil:
		return match, err
	case !strings.HasPrefix(strings.TrimSpace(text), "{"):
		return match, errors.New("this is not a match's record; " + hint)
	case !utf8.ValidString(text):
		return match, errors.New("it is not UTF-8 or UTF-16; " + hint)
	}
	// A record in memory can be a hundred times the size of its text, so it is built last.
	raw := []byte(text)
	if err := json.Unmarshal(raw, &struct{}{}); err != nil {
		return match, explain(text, err)
	}
	if err := checkShape(text); err != nil {
		return match, err
	}
	err = json.Unmarshal(raw, &match)
	return match, explain(text, err)
}

func explain(text string, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		want := map[reflect.Kind]string{
			reflect.Int: "a whole number", reflect.String: "text", reflect.Bool: "true or false",
			reflect.Slice: "a list", reflect.Struct: "an object", reflect.Map: "an object",
		}[wrong.Type.Kind()]
		return fmt.Errorf("line %d: %s must be %s", textfile.Line(text, int(wrong.Offset)), wrong.Field, want)
	}
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: not one whole JSON record: %w", textfile.Line(text, int(broken.Offset)-1), err)
	}
	return err
}
