package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

func migrator(db *sql.DB, dialect goose.Dialect) (*goose.Provider, error) {
	folder := "migrations/sqlite"
	if dialect == goose.DialectPostgres {
		folder = "migrations/postgres"
	}
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
}

// migrate brings the schema up to date, and refuses one that is ahead.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect) error {
	provider, err := checkSchema(ctx, db, dialect)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// checkSchema refuses a schema that is ahead, and returns what can migrate any other.
func checkSchema(ctx context.Context, db *sql.DB, dialect goose.Dialect) (*goose.Provider, error) {
	provider, err := migrator(db, dialect)
	if err != nil {
		return nil, err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return nil, err
	}
	if stored > known {
		return nil, newerError(stored, known)
	}
	return provider, nil
}

func newerError(stored, known int64) error {
	return fmt.Errorf("the database is from a newer release (schema %d; this release knows %d): upgrade arcade", stored, known)
}
