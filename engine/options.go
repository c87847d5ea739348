package engine

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Option is a house rule: a number that players may choose.
type Option struct {
	// Name is the option's flag: 2 to 16 lower-case letters.
	Name string
	// Help says what the number is, as in "the score that wins".
	Help    string
	Values  []int
	Default int
	// Value is the one by which this Game plays.
	Value int
}

// Configurable is a Game that has Options.
type Configurable interface {
	Game
	// With returns the game with one of its options at one of that option's Values.
	With(option string, value int) Game
}

// Configure returns a game with some of its options changed.
func Configure(game Game, options map[string]int) (Game, error) {
	info := game.Info()
	for _, name := range slices.Sorted(maps.Keys(options)) {
		at := slices.IndexFunc(info.Options, func(o Option) bool { return o.Name == name })
		configurable, can := game.(Configurable)
		if at < 0 || !can {
			return nil, fmt.Errorf("%s has no option %.20q", info.Title, name)
		}
		if values := info.Options[at].Values; !slices.Contains(values, options[name]) {
			return nil, fmt.Errorf("in %s, %s is one of %v, not %d", info.Title, name, values, options[name])
		}
		game = configurable.With(name, options[name])
	}
	return game, nil
}

// HouseRules returns the options that are not at their default, or nil.
func (i Info) HouseRules() (options map[string]int) {
	for _, option := range i.Options {
		if option.Value == option.Default {
			continue
		}
		if options == nil {
			options = map[string]int{}
		}
		options[option.Name] = option.Value
	}
	return options
}

// ID names a set of rules. Two games play alike if, and only if, their IDs are equal.
type ID struct {
	Name  string
	Rules int
	// Options is the house rules in order of name, as in "dice=2 goal=50".
	Options string
}

// ID names the game.
func (i Info) ID() ID {
	var options []string
	for name, value := range i.HouseRules() {
		options = append(options, name+"="+strconv.Itoa(value))
	}
	slices.Sort(options)
	return ID{i.Name, i.Rules, strings.Join(options, " ")}
}

func parseOptions(text string) (map[string]int, error) {
	options := map[string]int{}
	for field := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(field, "=")
		number, err := strconv.Atoi(value)
		if err != nil {
			return nil, fmt.Errorf("%.40q is not an option and its number", field)
		}
		options[name] = number
	}
	return options, nil
}
