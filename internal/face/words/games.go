package words

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
)

// HouseRules lists the options that are not at their default, as in "dice 2, goal 50".
func HouseRules(options map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		parts = append(parts, fmt.Sprint(name, " ", options[name]))
	}
	return strings.Join(parts, ", ")
}

// WithRules follows a game's name or title with its house rules, if it has any.
func WithRules(game string, options map[string]int) string {
	if len(options) == 0 {
		return game
	}
	return game + " (" + HouseRules(options) + ")"
}

// Title is a game's title with its house rules, as in "Pig (goal 50)".
func Title(info engine.Info) string { return WithRules(info.Title, info.HouseRules()) }

// TitleOf is Title for a game that a list names.
func TitleOf(games *engine.Catalog, name string, options map[string]int) string {
	if game, found := games.Find(name); found {
		name = game.Info().Title
	}
	return WithRules(name, options)
}
