package db

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

// ErrOtherSchema says that the database is not of this release.
var ErrOtherSchema = errors.New("the database has changed under this node")

const selectSchemaVersion = `SELECT MAX(version_id) FROM goose_db_version`

// knownSchema is the number of the last migration. They are numbered from 1, with no gaps.
func knownSchema() int64 {
	files, _ := migrations.ReadDir("migrations/postgres") // it is embedded
	return int64(len(files))
}

// CheckSchema returns ErrOtherSchema once another release has migrated the database.
func CheckSchema(r Reader) error {
	stored, err := Value[int64](r, selectSchemaVersion)
	if err != nil || stored == knownSchema() {
		return err
	}
	return fmt.Errorf("%w, from schema %d to %d, as a newer release does: upgrade arcade", ErrOtherSchema, knownSchema(), stored)
}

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
	provider, err := checkedMigrator(ctx, db, dialect)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// checkedMigrator returns the migrator of a database, or refuses one whose schema is ahead.
func checkedMigrator(ctx context.Context, db *sql.DB, dialect goose.Dialect) (*goose.Provider, error) {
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
