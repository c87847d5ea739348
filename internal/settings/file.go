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

	"arcade.example/arcade/internal/textfile"
)

const maxFileBytes = 1 << 20

// applyFile reads the file twice: the decoder checks it and gives the values,
// and only the parser knows on which line each key is.
func applyFile(rows []setting, path string) error {
	text, err := textfile.ReadFile(path, maxFileBytes)
	if err != nil {
		return err
	}
	var values map[string]any
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		return syntaxError(text, err)
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		expression := parser.Expression()
		keys := expression.Key()
		keys.Next()
		key, line := string(keys.Node().Data), textfile.Line(text, int(keys.Node().Raw.Offset))
		if expression.Kind != unstable.KeyValue {
			return fmt.Errorf("line %d: unknown section %.40q; the file has keys only, and no sections", line, key)
		}
		if err := applyKey(rows, key, values[key]); err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
	return parser.Error()
}

func applyKey(rows []setting, key string, value any) error {
	find := func(name string) int {
		return slices.IndexFunc(rows, func(row setting) bool { return row.name == name })
	}
	at := find(key)
	switch respelt := strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(key, "_", "-")), "arcade-"); {
	case key == configKey:
		return errors.New("config: one settings file cannot name another")
	case at < 0 && find(respelt) >= 0:
		return fmt.Errorf("unknown key %q; write it as %s", key, respelt)
	case at < 0:
		return fmt.Errorf("unknown key %.40q; arcade serve --help lists the keys", key)
	}
	text, err := asText(value, rows[at].argument)
	if err == nil {
		err = rows[at].set(text)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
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
		if argument == "N" {
			return strconv.FormatInt(value, 10), nil
		}
	case []any:
		if argument == "LIST" {
			return joinItems(value)
		}
	}
	switch argument {
	case "":
		return "", errors.New("it must be true or false")
	case "N":
		return "", errors.New("it must be a whole number")
	}
	return "", errors.New("it must be text in quotes")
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
	switch key = strings.TrimSpace(key); {
	case !utf8.ValidString(line):
		return fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", number)
	case !assigns || strings.ContainsAny(key, " :/"):
		return fmt.Errorf(`line %d: %s; write key = "value"`, number, cause)
	case !strings.ContainsAny(value, `"'“‘`) && !strings.Contains(cause, "already"):
		cause += `; text goes in straight quotes, "like this"`
	}
	return fmt.Errorf("line %d: %.40s: %s", number, key, cause)
}
