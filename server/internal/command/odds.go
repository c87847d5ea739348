package command

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/words"
)

// oddsSpec makes the usage of odds from the numbers that the solved games take.
func oddsSpec(catalog *engine.Catalog) spec {
	s := spec{name: "odds", args: "GAME", summary: "Show what each move is worth", games: catalog.Games(), run: withGame((*call).odds)}
	solved := slices.DeleteFunc(catalog.Games(), func(game engine.Game) bool { return game.Info().Unsolved })
	shared := 0
	for place := 0; ; place++ {
		names, takers := numberAt(solved, place)
		if takers == 0 {
			break
		}
		if place == shared && takers == len(solved) && len(names) == 1 {
			s.args, shared = s.args+" "+names[0], shared+1
		} else {
			s.args += " [" + strings.Join(names, "|") + "]"
		}
	}
	for _, game := range solved {
		if info := game.Info(); len(info.Numbers) > shared {
			s.summary += "; " + info.Title + " needs " + strings.Join(info.Numbers[shared:], " ")
		}
	}
	s.flags = func(f *pflag.FlagSet, o *options) { stoodFlag(f, o, solved) }
	s.check = func(args []string) error {
		if game, known := catalog.Find(strings.ToLower(args[0])); known {
			return match.CheckSolved(game)
		}
		return nil
	}
	return s
}

// numberAt lists what games call the number at a place, and counts those that take one.
func numberAt(games []engine.Game, place int) (names []string, takers int) {
	for _, game := range games {
		if numbers := game.Info().Numbers; place < len(numbers) {
			if takers++; !slices.Contains(names, numbers[place]) {
				names = append(names, numbers[place])
			}
		}
	}
	return names, takers
}

// canStand says that a game's seats have a status, and so that one may have stopped before the others.
func canStand(game engine.Game) bool { return game.Start(2).Details().Status != nil }

func stoodFlag(f *pflag.FlagSet, o *options, games []engine.Game) {
	var titles []string
	for _, game := range games {
		if canStand(game) {
			titles = append(titles, game.Info().Title)
		}
	}
	if titles != nil {
		f.BoolVar(&o.stood, "stood", false, "in "+words.List(titles, "or")+", the opponent has stood")
	}
}

func (c *call) odds(game engine.Game) error {
	info, given := game.Info(), c.args[1:]
	if len(given) != len(info.Numbers) {
		return usage("That takes %d numbers. Usage: odds %s %s", len(info.Numbers), info.Name, strings.Join(info.Numbers, " "))
	}
	if c.stood && !canStand(game) {
		return usage("Nobody stands in %s, so it has no --stood.", info.Title)
	}
	numbers := make([]int, len(given))
	for i, text := range given {
		// A number too big to hold comes back as the biggest, which the game refuses.
		number, err := strconv.ParseInt(text, 10, 16)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return usage("%s must be a whole number, not %s.", info.Numbers[i], quote(text))
		}
		numbers[i] = int(number)
	}
	position, err := game.Setup(numbers, c.stood)
	if err != nil {
		return refuse(impossible, "That position cannot happen: %v.", err)
	}
	odds := engine.Weigh(position, 0)
	return c.answer(odds, words.Odds(odds, position.Legal(0)))
}
