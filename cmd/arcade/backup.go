package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"arcade.example/arcade/hostkeys"
	"arcade.example/arcade/internal/settings"
	"arcade.example/arcade/internal/store"
)

func backupCommand() *cobra.Command {
	command := storeCommand(func(command *cobra.Command, s settings.Settings, path string) error {
		ctx, where := command.Context(), storeOptions(s)
		if path == "-" && isTerminal(os.Stdout) {
			return usageError{errors.New("a backup is not for a terminal; redirect it, or name a file")}
		}
		hostKey, _, err := hostkeys.Read(where.Dir)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no arcade in %s; name the server's folder with --data", where.Dir)
		} else if err != nil {
			return err
		}
		files := map[string][]byte{hostkeys.FileName: hostKey}
		if path == "-" {
			return store.Backup(ctx, where, command.OutOrStdout(), "", files)
		}
		if err := saveBackup(ctx, where, path, files); err != nil {
			return fmt.Errorf("no backup was written to %s: %w", path, err)
		}
		_, err = fmt.Fprintf(command.OutOrStdout(), "Saved %s. It holds the host key, so keep it private.\n", path)
		return err
	})
	command.Use = "backup FILE"
	command.Short = "Save the data and the host key in one file"
	command.Long = command.Short + ", while the server runs or not.\nFILE may be - for standard output."
	return command
}

func restoreCommand() *cobra.Command {
	var force bool
	command := storeCommand(func(command *cobra.Command, s settings.Settings, path string) error {
		if err := restore(command.Context(), storeOptions(s), path, force); err != nil {
			return err
		}
		_, err := fmt.Fprintf(command.OutOrStdout(), "Restored the data and the host key from %s.\n", path)
		_, unwarned := fmt.Fprintln(command.ErrOrStderr(), keyListWarning(s))
		return errors.Join(err, unwarned)
	})
	command.Use = "restore FILE"
	command.Short = "Check a backup, then put it back"
	command.Long = command.Short + ". Stop the server first."
	command.Flags().BoolVar(&force, "force", false, "Replace the data and the host key that are already there.")
	return command
}

// keyListWarning is for the host who takes a restored arcade to be as private as the old one.
func keyListWarning(s settings.Settings) string {
	const warning = "Warning: a backup holds no settings and no key lists. "
	if !s.Private() {
		return warning + "No allow-keys is set here, so the arcade will be public.\n" +
			"If it was private or had admins, set allow-keys or roster, and admin-keys, and copy their files before you start it."
	}
	return warning + "Check that the files named by allow-keys, roster and admin-keys are up to date."
}

func storeOptions(s settings.Settings) store.Options {
	return store.Options{Dir: s.Data, URL: s.Database}
}

// storeCommand takes one file, and finds the arcade's data as serve does.
func storeCommand(run func(command *cobra.Command, s settings.Settings, path string) error) *cobra.Command {
	command := &cobra.Command{
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			s, err := settings.Load(command.Flags(), os.LookupEnv)
			if err != nil {
				return err
			}
			// The first signal lets the scratch copy be removed, and a second ends the process.
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			context.AfterFunc(ctx, stop)
			command.SetContext(ctx)
			return run(command, s, args[0])
		},
	}
	settings.AddFlags(command.Flags(), "data", "database", "config")
	return command
}

// saveBackup replaces an earlier backup only with a whole new one, and never
// replaces any other file, such as the database itself.
func saveBackup(ctx context.Context, where store.Options, path string, files map[string][]byte) error {
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return errors.New("it is not a file; name a file, or - for standard output")
		}
		if old.Size() > 0 {
			if _, err := store.CheckBackup(ctx, where, path); errors.Is(err, store.ErrNotBackup) {
				return fmt.Errorf("it exists and is not a backup that passes its check (%w); delete it, or choose another name", err)
			} else if err != nil {
				return fmt.Errorf("it exists and could not be checked: %w", err)
			}
		}
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp") // mode 0600
	if err != nil {
		return withoutPath(err)
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := errors.Join(store.Backup(ctx, where, draft, filepath.Dir(path), files), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func restore(ctx context.Context, where store.Options, path string, force bool) error {
	files, err := store.CheckBackup(ctx, where, path)
	if err != nil {
		return err
	}
	hostKey := files[hostkeys.FileName]
	if _, err := hostkeys.Parse(hostKey); err != nil {
		return fmt.Errorf("%s holds no usable host key: %w", path, err)
	}
	if err := prepareData(where.Dir); err != nil {
		return err
	}
	return asFolderOwner(where.Dir, func() error { return replaceArcade(ctx, where, path, hostKey, force) })
}

func replaceArcade(ctx context.Context, where store.Options, path string, hostKey []byte, force bool) error {
	present, _, err := hostkeys.Read(where.Dir)
	if !force && !errors.Is(err, fs.ErrNotExist) && !bytes.Equal(present, hostKey) {
		return fmt.Errorf("%s already holds another arcade; restore to a new folder, or replace it with --force", where.Dir)
	}
	if err := store.Restore(ctx, where, path, force); errors.Is(err, store.ErrHasData) {
		return fmt.Errorf("%w; restore somewhere new, or replace it with --force", err)
	} else if err != nil {
		return err
	}
	if err := hostkeys.Replace(where.Dir, hostKey); err != nil {
		return fmt.Errorf("the data is restored, but not the host key (%w); run this again with --force", err)
	}
	return nil
}
