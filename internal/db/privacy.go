package db

import (
	"context"
	"database/sql"
	"path/filepath"
)

const (
	selectPrivate = `SELECT COUNT(*) > 0 FROM privacy`
	markPrivate   = `INSERT INTO privacy (id) VALUES (1) ON CONFLICT (id) DO NOTHING`
	// selectWasPrivate is the same question for a database of the second release, which has no privacy table.
	selectWasPrivate = `SELECT EXISTS (SELECT 1 FROM players WHERE roster <> '') OR EXISTS (SELECT 1 FROM invites WHERE used > 0)`
)

// Private says that the arcade has been private, and has not been opened since.
func Private(r Reader) (bool, error) { return Value[bool](r, selectPrivate) }

// SetPrivate stores what Private says, on every node.
func SetPrivate(db DB, private bool) error {
	statement := `DELETE FROM privacy`
	if private {
		statement = markPrivate
	}
	_, err := db.Exec(statement)
	return err
}

// PrivateFolder says that a data folder's SQLite database is known to be
// private. It makes and migrates nothing, so a server may be running.
func PrivateFolder(ctx context.Context, dir string) bool {
	path := filepath.Join(dir, databaseFile)
	found, _ := findDatabase(path)
	if !found {
		return false
	}
	var private bool
	// A database that is damaged, or of the first release, cannot say.
	_ = withSQLite(path, func(db *sql.DB) error {
		if db.QueryRowContext(ctx, selectPrivate).Scan(&private) == nil {
			return nil
		}
		return db.QueryRowContext(ctx, selectWasPrivate).Scan(&private)
	})
	return private
}

func markPrivateFile(ctx context.Context, path string) error {
	return withSQLite(path, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, markPrivate)
		return err
	})
}
