package command

import (
	"math"
	"strings"

	"github.com/spf13/pflag"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
)

const adminFamily = "admin"

// spec describes a command.
type spec struct {
	name string
	// args names the arguments: [THIS] may be left out, and THAT... may be many.
	args    string
	summary string
	flags   func(*pflag.FlagSet, *options)
	run     func(*call) error
}

// commands lists every command, in the order of the help.
func commands() []spec {
	var specs []spec
	for _, game := range games.All() {
		info := game.Info()
		play := func(c *call) error { return c.solo(game) }
		specs = append(specs, spec{info.Name, "", "Play " + info.Title + " against the computer: " + info.Tagline, soloFlags, play})
	}
	return append(specs,
		spec{"quick", "GAME", "Play whoever is waiting", matchFlags, withGame((*call).quick)},
		spec{"host", "GAME", "Open a table, and get a line to send to friends", hostFlags, withGame((*call).host)},
		spec{"join", "CODE", "Sit at a table, or go back to your seat", matchFlags, (*call).join},
		spec{"watch", "CODE", "Watch a table", matchFlags, (*call).watch},
		spec{"rematch", "MATCH", "Play a finished table's people again", matchFlags, (*call).rematch},
		spec{"decline", "CODE", "Say no to a rematch", nil, (*call).decline},
		spec{"tables", "", "List who is online, open tables and games in play", nil, (*call).tables},
		spec{"scores", "GAME", "Show a scoreboard", scoresFlags, withGame((*call).scores)},
		spec{"me", "", "Show your name, key and results", nil, (*call).me},
		spec{"name", "NEW...", "Change your name", nil, (*call).rename},
		spec{"settings", "", "Show or change animation, the bell and ASCII", settingsFlags, (*call).settings},
		spec{"history", "", "List your matches", limitFlag, (*call).history},
		spec{"record", "MATCH", "Show a match's full log", nil, (*call).record},
		spec{"review", "MATCH", "Split a finished match into luck and skill", nil, (*call).review},
		spec{"odds", "GAME MINE THEIRS [TURN]", "Show what each move is worth; Pig needs TURN", oddsFlags, withGame((*call).odds)},
		spec{"link", "[CODE]", "Get a code for another key, or enter one", yesFlag, (*call).link},
		spec{"keys", "", "List your keys", nil, (*call).keys},
		spec{"unlink", "FINGERPRINT", "Remove one of your keys", nil, (*call).unlink},
		spec{"export", "", "Write everything stored about you, as JSON", nil, (*call).export},
		spec{"delete-me", "", "Remove everything stored about you", yesFlag, (*call).deleteMe},
		spec{"rules", "GAME", "Explain a game", nil, withGame((*call).rules)},
		spec{"help", "[COMMAND...]", "List the commands, or explain one", nil, (*call).helpCommand},
		spec{adminFamily, "COMMAND", "Look after the arcade (admin keys only)", nil, (*call).helpCommand},
	)
}

func (s spec) synopsis() string { return strings.TrimSpace(s.name + " " + s.args) }

// arity is how many arguments the command takes.
func (s spec) arity() (least, most int) {
	most = len(strings.Fields(s.args))
	least = most - strings.Count(s.args, "[")
	if strings.Contains(s.args, "...") {
		most = math.MaxInt
	}
	return least, most
}

// withGame is for a command whose first argument names a game.
func withGame(run func(*call, engine.Game) error) func(*call) error {
	return func(c *call) error {
		if game, known := games.Find(strings.ToLower(c.args[0])); known {
			return run(c, game)
		}
		var known []string
		for _, game := range games.All() {
			known = append(known, game.Info().Name)
		}
		return usage("There is no game %s. Choose %s.", quote(c.args[0]), list(known, "or"))
	}
}
