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
	"arcade.example/arcade/internal/textfile"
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
	if err := json.Unmarshal([]byte(text), &match); err != nil {
		return match, explain(text, err)
	}
	return match, checkValue(json.NewDecoder(strings.NewReader(text)), text, "")
}

func explain(text string, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		want := map[reflect.Kind]string{
			reflect.Int: "a whole number", reflect.String: "text", reflect.Bool: "true or false",
			reflect.Slice: "a list", reflect.Struct: "an object",
		}[wrong.Type.Kind()]
		return fmt.Errorf("line %d: %s must be %s", textfile.Line(text, int(wrong.Offset)), wrong.Field, want)
	}
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: not one whole JSON record: %w", textfile.Line(text, int(broken.Offset)-1), err)
	}
	return err
}

// checkValue walks a value that is known to be valid JSON. place is its path,
// such as .steps[]. encoding/json would silently take the last of a repeated
// field, and read a missing or null seat as seat 0.
func checkValue(decoder *json.Decoder, text, place string) error {
	decoder.UseNumber()
	fail := func(format, field string) error {
		return fmt.Errorf("line %d: "+format, textfile.Line(text, int(decoder.InputOffset())), field)
	}
	token, err := decoder.Token()
	if err != nil {
		return err
	}
	if token == nil && (place == ".steps[].seat" || place == ".scores[]" || place == ".winners[]") {
		return fail("%s must be a whole number", place[1:])
	}
	opening, nested := token.(json.Delim)
	if !nested {
		return nil
	}
	seen := map[string]bool{}
	for decoder.More() {
		inner := "[]"
		if opening == '{' {
			name, err := decoder.Token()
			if err != nil {
				return err
			}
			field := strings.ToLower(strings.ToUpper(fmt.Sprint(name))) // as encoding/json matches it
			if seen[field] {
				return fail("%.30q is given twice", field)
			}
			seen[field], inner = true, "."+field
		}
		// Only short paths are looked at, and a long one must not be copied at every level.
		if err := checkValue(decoder, text, fmt.Sprintf("%.40s", place+inner)); err != nil {
			return err
		}
	}
	for _, field := range requiredFields(place) {
		if !seen[field] {
			return fail("the field %q is missing; "+hint, field)
		}
	}
	_, err = decoder.Token()
	return err
}

func requiredFields(place string) []string {
	switch place {
	case "":
		return []string{"format", "match", "game", "rules", "commitment", "seats", "steps"}
	case ".steps[]":
		return []string{"seat", "action"}
	}
	return nil
}
