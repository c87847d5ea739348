package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/store"
	"arcade.example/arcade/tui"
)

func playCommand() *cobra.Command {
	var gameNames, levels []string
	for _, game := range games.All() {
		gameNames = append(gameNames, game.Info().Name)
	}
	for _, level := range engine.Levels() {
		levels = append(levels, string(level))
	}
	var level string
	var ascii bool
	command := &cobra.Command{
		Use:       "play [GAME]",
		Short:     "Play in this terminal, as a guest, with no server",
		Long:      "Play in this terminal, as a guest, with no server. GAME is " + strings.Join(gameNames, " or ") + ".",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: gameNames,
		RunE: func(command *cobra.Command, args []string) error {
			var game engine.Game
			if len(args) > 0 {
				var found bool
				if game, found = games.Find(strings.ToLower(args[0])); !found {
					return usageError{fmt.Errorf("no game %q; choose %s", args[0], strings.Join(gameNames, " or "))}
				}
			}
			switch {
			case command.Flags().Changed("vs") && (game == nil || !slices.Contains(levels, level)):
				return usageError{fmt.Errorf("--vs needs a GAME and one of the levels %s", strings.Join(levels, ", "))}
			case !isTerminal(os.Stdin) || !isTerminal(os.Stdout) || os.Getenv("TERM") == "dumb":
				return errors.New("play needs a terminal; to play line by line, run arcade serve and connect with ssh -T")
			}
			return play(command.Context(), game, engine.Level(level), ascii)
		},
	}
	command.Flags().StringVar(&level, "vs", string(engine.Classic), "The computer's `LEVEL`: "+strings.Join(levels, ", ")+".")
	command.Flags().BoolVar(&ascii, "ascii", false, "Draw with ASCII characters only.")
	return command
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

// play runs the server's screens on Bubble Tea's own renderer. A nil game opens the menu.
func play(ctx context.Context, game engine.Game, level engine.Level, ascii bool) error {
	go games.Solve()
	memory, err := store.OpenMemory(ctx, games.Catalog())
	if err != nil {
		return err
	}
	defer func() { _ = memory.Close() }()
	arcade, err := hall.New(hall.Config{Games: games.Catalog(), Store: memory})
	if err != nil {
		return err
	}
	defer arcade.Close()
	visit, err := arcade.Enter(ctx, hall.Identity{})
	if err != nil {
		return err
	}
	defer visit.Leave()

	options := tui.Options{Profile: colorprofile.Detect(os.Stdout, os.Environ()), ASCII: ascii}
	options.Width, options.Height, _ = term.GetSize(os.Stdout.Fd()) // zero means 80 by 24
	if game != nil {
		if options.Open.Game, err = visit.Solo(game, level); err != nil {
			return err
		}
	}
	screens := tui.New(visit, options)
	defer screens.Close()
	_, err = tea.NewProgram(screens, tea.WithColorProfile(options.Profile)).Run()
	if errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return err
}
