package command

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/text/cmdline"
	"arcade.example/arcade/internal/tty/keyboard"
)

// request is a command line, understood.
type request struct {
	// spec is zero for a shell.
	spec spec
	args []string
	options
	forAdmins bool
}

// parse reads a command line. It sets forAdmins even if the rest is wrong.
func parse(catalog *engine.Catalog, line string) (req request, err error) {
	words, isChat := splitChat(line)
	if !isChat {
		if words, err = split(line); err != nil {
			return req, err
		}
	}
	if req.spec, words, err = lookUp(commands(catalog), words); err != nil {
		return req, err
	}
	req.forAdmins = req.spec.name == adminFamily
	if members := familyOf(catalog, req.spec.name); members != nil {
		if req.spec, words, err = lookUpMember(req.spec, members, words); err != nil {
			return req, err
		}
	}
	if req.args, err = setFlags(req.spec, req.spec.flagSet(&req.options), words); err != nil || req.help {
		return req, err
	}
	if req.csv && req.json {
		return req, usage("Give --csv or --json, not both.")
	}
	if req.separator != "" && !req.csv {
		return req, usage("--separator goes with --csv.")
	}
	if req.spec.check != nil && len(req.args) > 0 {
		if err := req.spec.check(req.args); err != nil {
			return req, err
		}
	}
	switch least, most := req.spec.arity(); {
	case len(req.args) < least:
		err = usage("Something is missing. Usage: %s (or %s --help)", req.spec.synopsis(), req.spec.name)
	case len(req.args) > most:
		err = usage("%s is one argument too many. Usage: %s", quote(req.args[most]), req.spec.synopsis())
	}
	return req, err
}

// firstWord finds the first word that is not a flag.
func firstWord(words []string) (at int) {
	return slices.IndexFunc(words, func(word string) bool { return !isFlag(word) })
}

func find(specs []spec, name string) (spec, bool) {
	at := slices.IndexFunc(specs, func(s spec) bool { return s.name == name })
	if at < 0 {
		return spec{}, false
	}
	return specs[at], true
}

func lookUp(specs []spec, words []string) (_ spec, rest []string, _ error) {
	at := firstWord(words)
	if at < 0 {
		return spec{}, words, nil
	}
	found, ok := find(specs, strings.ToLower(words[at]))
	if !ok {
		advice := "This is an arcade, not a shell: try help."
		if keyboard.Foreign(words[at]) {
			advice = keyboard.Hint
		}
		return found, nil, usage("Unknown command %s. %s", quote(words[at]), advice)
	}
	return found, slices.Delete(words, at, at+1), nil
}

// familyOf lists the commands that begin with a word, or is nil if that word is a whole command.
func familyOf(catalog *engine.Catalog, name string) []spec {
	switch name {
	case adminFamily:
		return adminCommands()
	case tournamentFamily:
		return tournamentCommands(catalog)
	}
	return nil
}

func lookUpMember(family spec, members []spec, words []string) (_ spec, rest []string, _ error) {
	at := firstWord(words)
	if at < 0 {
		return family, words, nil
	}
	found, ok := find(members, family.name+" "+strings.ToLower(words[at]))
	if !ok {
		return found, nil, usage("Unknown %s command %s. Try %[1]s --help.", family.name, quote(words[at]))
	}
	return found, slices.Delete(words, at, at+1), nil
}

// isFlag leaves a negative number to be an argument.
func isFlag(word string) bool {
	return len(word) > 1 && word[0] == '-' && (word[1] < '0' || word[1] > '9')
}

// setFlags stands in for FlagSet.Parse, which takes a negative number for a
// flag, -hello for -h, and skips any word that begins with -test.
func setFlags(s spec, flags *pflag.FlagSet, words []string) (args []string, _ error) {
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		switch {
		case word == "--":
			return append(args, words...), nil
		case word == "-h":
			word = "--help"
		case !isFlag(word):
			args = append(args, word)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(word, "--"), "=")
		flag := flags.Lookup(name)
		switch {
		case flag == nil:
			return nil, usage("Unknown flag %s. Try %s.", quote(word), strings.TrimSpace(s.name+" --help"))
		case hasValue:
		case flag.NoOptDefVal != "":
			value = flag.NoOptDefVal
		case len(words) == 0:
			return nil, usage("--%s needs a value.", name)
		default:
			value, words = words[0], words[1:]
		}
		if err := flag.Value.Set(value); err != nil {
			if flag.NoOptDefVal != "" {
				return nil, usage("--%s takes no value.", name)
			}
			return nil, usage("--%s must be %v, not %s.", name, err, quote(value))
		}
	}
	return args, nil
}

// split is cmdline.Split, with its error as a refusal.
func split(line string) ([]string, error) {
	words, err := cmdline.Split(line)
	if err != nil {
		return nil, usage("The command %v.", err)
	}
	return words, nil
}
