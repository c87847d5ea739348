package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/coreos/go-systemd/v22/daemon"
	"github.com/spf13/cobra"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hangup"
	"arcade.example/arcade/internal/settings"
)

// stopLimit keeps the promise to exit within five seconds, even if the database hangs.
const stopLimit = 4 * time.Second

func serveCommand() *cobra.Command {
	var onlyCheck, asJSON bool
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the arcade, and print the ssh line to connect with",
		Long: `Run the arcade, and print the ssh line to connect with.

Each flag is also an environment variable (ARCADE_MAX_SESSIONS) and a key in the
--config file (max-sessions). A flag beats the environment, which beats the file.
SIGHUP reads the key files and the roster again. SIGTERM or ctrl+c stops the server.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			s, err := settings.Load(command.Flags(), os.LookupEnv)
			if err != nil {
				return err
			}
			if onlyCheck {
				return check(s, command.OutOrStdout(), asJSON)
			} else if asJSON {
				return usageError{errors.New("--json is for --check; for the log, use --log-format json")}
			}
			return serve(command.Context(), s, command.OutOrStdout(), newLog(command.ErrOrStderr(), s))
		},
	}
	settings.AddFlags(command.Flags())
	command.Flags().BoolVar(&onlyCheck, "check", false, "Check the settings and key files, say who may get in, and exit.")
	command.Flags().BoolVar(&asJSON, "json", false, "With --check, answer in JSON.")
	return command
}

func newLog(w io.Writer, s settings.Settings) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

func serve(ctx context.Context, s settings.Settings, out io.Writer, log *slog.Logger) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	signal.Ignore(syscall.SIGPIPE) // a log reader that dies must not take the players with it

	// The collector then works harder before a container's or a unit's limit kills the process. GOMEMLIMIT wins.
	if _, err := memlimit.Set(); err != nil {
		log.Debug("found no memory limit", "error", err)
	}

	v := &service{log: log}
	defer v.closeWithin(stopLimit)
	if err := v.open(ctx, s); err != nil {
		if ctx.Err() != nil {
			return nil // told to stop while starting
		}
		return err
	}
	go games.Solve() // so that no player waits for it
	failed := v.start()
	_, _ = fmt.Fprint(out, v.banner(s.Name))
	log.Info("serving", "address", v.sshPort.Addr().String(), "version", version(), "access", v.access.Players())
	if _, err := daemon.SdNotify(false, daemon.SdNotifyReady); err != nil {
		log.Warn("cannot tell systemd that the arcade is ready", "error", err)
	}

	for {
		select {
		case <-hangup.Signals():
			v.reload()
		case err := <-failed:
			return err
		case <-ctx.Done():
			log.Info("stopping", "sessions", v.node.Server.Sessions())
			return nil
		}
	}
}
