package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"arcade.example/arcade/engine"
)

// addGameFlags declares --vs, and a flag for each option of any game.
func addGameFlags(flags *pflag.FlagSet, catalog *engine.Catalog) {
	flags.String("vs", string(engine.Classic), "The computer's `LEVEL`: "+levelNames(engine.Levels())+".")
	for _, game := range catalog.Games() {
		info := game.Info()
		for _, option := range info.Options {
			help := fmt.Sprintf("In %s, %s: one of %v (default %d).", info.Title, option.Help, option.Values, option.Default)
			if shared := flags.Lookup(option.Name); shared != nil {
				shared.Usage += " " + help
			} else {
				flags.Int(option.Name, 0, help)
			}
		}
	}
}

// chooseGame reads a game's name and the flags of addGameFlags. With no name, the game is nil.
func chooseGame(catalog *engine.Catalog, args []string, flags *pflag.FlagSet) (engine.Game, engine.Level, error) {
	level, options := engine.Level(flags.Lookup("vs").Value.String()), map[string]int{}
	flags.Visit(func(flag *pflag.Flag) {
		if value, err := flags.GetInt(flag.Name); err == nil { // only options are numbers
			options[flag.Name] = value
		}
	})
	if len(args) == 0 {
		if flags.Changed("vs") {
			return nil, "", levelError(engine.Levels())
		}
		for name := range options {
			return nil, "", fmt.Errorf("--%s needs a GAME", name)
		}
		return nil, level, nil
	}
	game, found := catalog.Find(strings.ToLower(args[0]))
	if !found {
		return nil, "", fmt.Errorf("no game %q; choose %s", args[0], strings.Join(gameNames(catalog), " or "))
	}
	if levels := game.Info().Levels(); !slices.Contains(levels, level) {
		return nil, "", levelError(levels)
	}
	game, err := engine.Configure(game, options)
	return game, level, err
}

func levelError(levels []engine.Level) error {
	return fmt.Errorf("--vs needs a GAME and one of the levels %s", levelNames(levels))
}

func gameNames(catalog *engine.Catalog) (names []string) {
	for _, game := range catalog.Games() {
		names = append(names, game.Info().Name)
	}
	return names
}

func levelNames(levels []engine.Level) string {
	names := make([]string, len(levels))
	for i, level := range levels {
		names[i] = string(level)
	}
	return strings.Join(names, ", ")
}
