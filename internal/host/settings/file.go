package settings

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"arcade.example/arcade/internal/text/textfile"
)

const maxFileBytes = 1 << 20

// applyFile reads the file twice: only the parser knows on which line each key
// is, and only the decoder checks the values.
func applyFile(rows []setting, path string) error {
	text, err := textfile.ReadFile(path, maxFileBytes)
	if err != nil {
		return err
	}
	entries, err := findEntries(rows, text)
	if err != nil {
		return err
	}
	var values map[string]any
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		return syntaxError(text, err)
	}
	for _, entry := range entries {
		if err := entry.apply(values[entry.name]); err != nil {
			return fmt.Errorf("line %d: %s: %w", entry.line, entry.name, err)
		}
	}
	return nil
}

// entry is a setting that the file gives.
type entry struct {
	setting
	line int
}

func (e entry) apply(value any) error {
	text, err := asText(value, e.argument)
	if err != nil {
		return err
	}
	return e.set(text)
}

// findEntries stops at the first key that is unknown, repeated or a table, because
// the decoder's time grows with the square of the number of keys. It leaves bad
// syntax for the decoder to describe.
func findEntries(rows []setting, text string) ([]entry, error) {
	var entries []entry
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		expression := parser.Expression()
		keys := expression.Key()
		keys.Next()
		key := string(keys.Node().Data)
		line := textfile.Line(text, int(keys.Node().Raw.Offset))
		if expression.Kind != unstable.KeyValue {
			return nil, fmt.Errorf("line %d: unknown section %.40q; the file has keys only, and no sections", line, key)
		}
		row, err := findSetting(rows, key)
		switch {
		case err != nil:
			return nil, fmt.Errorf("line %d: %w", line, err)
		case keys.Next() || isNested(expression.Value()):
			return nil, fmt.Errorf("line %d: %s: %w", line, key, wrongType(row.argument))
		case slices.ContainsFunc(entries, func(earlier entry) bool { return earlier.name == key }):
			return nil, fmt.Errorf("line %d: %s: it is given twice", line, key)
		}
		entries = append(entries, entry{row, line})
	}
	return entries, nil
}

// isNested reports whether a value is a table, or a list with a table or a list in it.
func isNested(value *unstable.Node) bool {
	for items := value.Children(); items.Next(); {
		if kind := items.Node().Kind; kind == unstable.Array || kind == unstable.InlineTable {
			return true
		}
	}
	return value.Kind == unstable.InlineTable
}

func findSetting(rows []setting, key string) (setting, error) {
	find := func(name string) int {
		return slices.IndexFunc(rows, func(row setting) bool { return row.name == name })
	}
	at := find(key)
	respelt := strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(key, "_", "-")), "arcade-")
	switch {
	case key == configKey:
		return setting{}, errors.New("config: one settings file cannot name another")
	case respelt == publicKey:
		return setting{}, errPublicSetting
	case at < 0 && find(respelt) >= 0:
		return setting{}, fmt.Errorf("unknown key %q; write it as %s", key, respelt)
	case at < 0:
		return setting{}, fmt.Errorf("unknown key %.40q; arcade serve --help lists the keys", key)
	}
	return rows[at], nil
}

// asText spells a TOML value as it would be typed after its flag.
func asText(value any, argument string) (string, error) {
	switch value := value.(type) {
	case string:
		return value, nil
	case bool:
		if argument == "" {
			return strconv.FormatBool(value), nil
		}
	case int64:
		if argument == "N" || argument == "DURATION" { // 0 needs no unit
			return strconv.FormatInt(value, 10), nil
		}
	case []any:
		if argument == "LIST" {
			return joinItems(value)
		}
	}
	return "", wrongType(argument)
}

func wrongType(argument string) error {
	switch argument {
	case "":
		return errors.New("it must be true or false")
	case "N":
		return errors.New("it must be a whole number")
	}
	return errors.New("it must be text in quotes")
}

func joinItems(list []any) (string, error) {
	items := make([]string, len(list))
	for i, item := range list {
		text, ok := item.(string)
		if !ok {
			return "", errors.New("each item must be text in quotes")
		}
		items[i] = text
	}
	return strings.Join(items, ","), nil
}

// syntaxError names the line and its key, but not the value: it may be a password.
func syntaxError(text string, err error) error {
	failure, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	lines := strings.Split(text, "\n")
	number, column := failure.Position()
	line := lines[min(max(number, 1), len(lines))-1]
	cause := strings.TrimPrefix(failure.Error(), "toml: ")
	if r, _ := utf8.DecodeRuneInString(line[min(max(column-1, 0), len(line)):]); r >= utf8.RuneSelf {
		// The decoder would name only the first byte of a curly quote or a no-break space.
		cause = fmt.Sprintf("unexpected %#U; use plain spaces and straight quotes", r)
	}
	key, value, assigns := strings.Cut(line, "=")
	key = strings.TrimSpace(key)
	switch {
	case !utf8.ValidString(line):
		return fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", number)
	case !assigns || strings.ContainsAny(key, " :/"):
		return fmt.Errorf(`line %d: %s; write key = "value"`, number, cause)
	case !strings.ContainsAny(value, `"'“‘`):
		cause += `; text goes in straight quotes, "like this"`
	}
	return fmt.Errorf("line %d: %.40s: %s", number, key, cause)
}
