package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"arcade.example/arcade/server"
)

// FlagError is a bad value on the command line: wrong usage, not a failure.
type FlagError struct{ error }

// AddFlags declares the named settings as flags, or all of them if none is named.
func AddFlags(flags *pflag.FlagSet, names ...string) {
	flags.SortFlags = false
	for _, row := range new(Settings).definition() {
		if len(names) > 0 && !slices.Contains(names, row.name) {
			continue
		}
		flag := flags.VarPF(&flagText{text: row.initial, argument: row.argument}, row.name, "", row.help)
		if row.argument == "" {
			flag.NoOptDefVal = "true"
		}
	}
}

// flagText keeps a flag as typed, for Load to check. Were Set to fail, pflag
// would print the value, password and all.
type flagText struct{ text, argument string }

func (f *flagText) String() string        { return f.text }
func (f *flagText) Type() string          { return cmp.Or(f.argument, "bool") }
func (f *flagText) Set(text string) error { f.text = text; return nil }

// Load reads the settings from parsed flags, the environment and the file that
// either names. A bad value is an error even where another overrides it.
func Load(flags *pflag.FlagSet, lookupEnv func(name string) (string, bool)) (Settings, error) {
	s := Settings{Limits: server.DefaultLimits()}
	rows := s.definition()
	for _, row := range rows {
		if row.initial == "" {
			continue
		}
		if err := row.set(row.initial); err != nil {
			return Settings{}, fmt.Errorf("default of %s: %w", row.name, err)
		}
	}
	// The first pass finds the file; the second overrides what the file says.
	if err := applyOverrides(rows, flags, lookupEnv); err != nil {
		return s, err
	}
	if s.Config == "" {
		return s, nil
	}
	if err := applyFile(rows, s.Config); err != nil {
		return Settings{}, fmt.Errorf("settings file %s: %w", s.Config, err)
	}
	err := applyOverrides(rows, flags, lookupEnv)
	return s, err
}

func applyOverrides(rows []setting, flags *pflag.FlagSet, lookupEnv func(string) (string, bool)) error {
	for _, row := range rows {
		// An empty variable counts as unset, except where that would let everyone in.
		text, found := lookupEnv(row.variable())
		if text != "" || found && (row.name == allowKeysKey || row.name == rosterKey) {
			if err := row.set(text); err != nil {
				return fmt.Errorf("%s: %w", row.variable(), err)
			}
		}
		if flags.Changed(row.name) {
			if err := row.set(flags.Lookup(row.name).Value.String()); err != nil {
				return FlagError{fmt.Errorf("--%s: %w", row.name, err)}
			}
		}
	}
	return nil
}

func (row setting) variable() string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(row.name, "-", "_"))
}
