package recordfile

import (
	"encoding/json"
	"fmt"
	"strings"

	"arcade.example/arcade/internal/text/textfile"
)

// These are far above any real match, and leave room for a later release's fields.
const (
	maxSteps     = 100_000
	maxMembers   = 1_000 // of an object, or of any list but the steps
	maxValues    = 1_000_000
	maxDepth     = 32
	maxTextBytes = 4 << 10
)

// checkShape walks valid JSON and stops at the first thing that is too large or
// unclear. encoding/json would silently take the last of a repeated field, and
// read a missing or null seat as seat 0.
func checkShape(text string) error {
	w := walk{text: text, decoder: json.NewDecoder(strings.NewReader(text))}
	w.decoder.UseNumber()
	return w.value("", 0)
}

type walk struct {
	text    string
	decoder *json.Decoder
	values  int
}

func (w *walk) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", textfile.Line(w.text, int(w.decoder.InputOffset())), fmt.Errorf(format, args...))
}

func (w *walk) token() (json.Token, error) {
	token, err := w.decoder.Token()
	if text, ok := token.(string); ok && len(text) > maxTextBytes {
		return nil, w.errorf("a text is longer than the limit of %d bytes", maxTextBytes)
	}
	return token, err
}

// value checks the next value. place is its path, such as .steps[].
func (w *walk) value(place string, depth int) error {
	token, err := w.token()
	w.values++
	switch {
	case err != nil:
		return err
	case w.values > maxValues:
		return w.errorf("the record has more than the limit of %d values", maxValues)
	case depth > maxDepth:
		return w.errorf("values are nested deeper than the limit of %d", maxDepth)
	case token == json.Delim('{'):
		return w.object(place, depth)
	case token == json.Delim('['):
		return w.list(place, depth)
	case token == nil && (place == ".steps[].seat" || place == ".scores[]" || place == ".winners[]"):
		return w.errorf("%s must be a whole number", place[1:])
	case token == nil && strings.HasPrefix(place, ".options."):
		return w.errorf("each of the options must be a whole number")
	}
	return nil
}

func (w *walk) list(place string, depth int) error {
	limit := maxMembers
	inner := place + "[]"
	if place == ".steps" {
		limit = maxSteps
	}
	for count := 0; w.decoder.More(); count++ {
		if count == limit {
			return w.errorf("%.40q has more than the limit of %d items", place[1:], limit)
		}
		if err := w.value(inner, depth+1); err != nil {
			return err
		}
	}
	_, err := w.decoder.Token()
	return err
}

func (w *walk) object(place string, depth int) error {
	seen := map[string]bool{}
	for w.decoder.More() {
		name, err := w.token()
		if err != nil {
			return err
		}
		field := strings.ToLower(strings.ToUpper(name.(string))) // as encoding/json matches it
		switch {
		case seen[field]:
			return w.errorf("%.30q is given twice", field)
		case len(seen) == maxMembers:
			return w.errorf("an object has more than the limit of %d fields", maxMembers)
		}
		seen[field] = true
		// Only short paths are looked at, and a long one must not be copied for every value.
		inner := place + "." + field
		if err := w.value(inner[:min(len(inner), 40)], depth+1); err != nil {
			return err
		}
	}
	for _, field := range requiredFields(place) {
		if !seen[field] {
			return w.errorf("the field %q is missing; %s", field, hint)
		}
	}
	_, err := w.decoder.Token()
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
