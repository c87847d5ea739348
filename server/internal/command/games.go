package command

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/face/words"
)

// CheckCatalog says if a game has a command's name, or an option a flag's.
func CheckCatalog(catalog *engine.Catalog) error {
	taken := []string{protocol.Quit, menuExit, menuAgain, goWord}
	for _, s := range append(commands(catalog), tournamentCommands(catalog)...) {
		if slices.Contains(taken, s.name) {
			return fmt.Errorf("the game %q has the name of a command", s.name)
		}
		taken = append(taken, s.name)
		flags := spec{flags: s.flags}.flagSet(&options{})
		for _, game := range s.games {
			for _, option := range game.Info().Options {
				if flags.Lookup(option.Name) != nil {
					return fmt.Errorf("the option %q of the game %q has the name of a flag of the command %s", option.Name, game.Info().Name, s.name)
				}
			}
		}
	}
	return nil
}

// withGame is for a command whose first argument names a game.
func withGame(run func(*call, engine.Game) error) func(*call) error {
	return func(c *call) error {
		if game, known := c.catalog().Find(strings.ToLower(c.args[0])); known {
			return c.runWithRules(game, run)
		}
		var known []string
		for _, game := range c.catalog().Games() {
			known = append(known, game.Info().Name)
		}
		return usage("There is no game %s. Choose %s.", quote(c.args[0]), words.List(known, "or"))
	}
}

// runWithRules runs a command on a game, under the house rules that were given as flags.
func (c *call) runWithRules(game engine.Game, run func(*call, engine.Game) error) error {
	game, err := c.withHouseRules(game)
	if err != nil {
		return err
	}
	return run(c, game)
}

func (c *call) withHouseRules(game engine.Game) (engine.Game, error) {
	info, chosen := game.Info(), map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(c.houseRules)) {
		at := slices.IndexFunc(info.Options, func(o engine.Option) bool { return o.Name == name })
		if at < 0 {
			return nil, usage("%s has no --%s. Try %s --help.", info.Title, name, info.Name)
		}
		value, err := strconv.Atoi(c.houseRules[name])
		if err != nil || !slices.Contains(info.Options[at].Values, value) {
			return nil, usage("--%s must be %s, not %s.", name, values(info.Options[at]), quote(c.houseRules[name]))
		}
		chosen[name] = value
	}
	return engine.Configure(game, chosen)
}

// houseRuleFlags adds a flag for each option of some games. Games may share an
// option's name, so its value is checked only once the game is known.
func houseRuleFlags(f *pflag.FlagSet, o *options, games []engine.Game) {
	o.houseRules = map[string]string{}
	for _, game := range games {
		info := game.Info()
		for _, option := range info.Options {
			help := fmt.Sprintf("`N` is %s: %s (default %d)", option.Help, values(option), option.Default)
			if len(games) > 1 {
				help = "in " + info.Title + ", " + help
			}
			textFlag(f, o.houseRules, option.Name, help)
		}
	}
}

// textFlag keeps a flag's text under its name. If another game has declared the flag, it only adds to the help.
func textFlag(f *pflag.FlagSet, texts map[string]string, name, help string) {
	if shared := f.Lookup(name); shared != nil {
		shared.Usage += "; " + strings.ReplaceAll(help, "`", "")
		return
	}
	f.Func(name, help, func(text string) error {
		texts[name] = text
		return nil
	})
}

// valuesListed is the most values with no gap between them that are spelled out.
const valuesListed = 4

// values words what an option may be, as in "50, 100 or 200".
func values(option engine.Option) string {
	least, most := slices.Min(option.Values), slices.Max(option.Values)
	if len(option.Values) > valuesListed && most-least == len(option.Values)-1 {
		return fmt.Sprintf("from %d to %d", least, most)
	}
	var texts []string
	for _, value := range option.Values {
		texts = append(texts, strconv.Itoa(value))
	}
	return words.List(texts, "or")
}

// soloCommand is the command that plays the computer, or alone, under some house rules.
func soloCommand(game string, houseRules map[string]int, alone bool) string {
	if alone {
		game += " --alone"
	}
	for _, name := range slices.Sorted(maps.Keys(houseRules)) {
		game += fmt.Sprintf(" --%s %d", name, houseRules[name])
	}
	return game
}
