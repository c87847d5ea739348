package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// tables lists what a backup holds: the tables that SQLite's migrations make, in that order, which has
// each after those that it refers to. PostgreSQL's other tables only describe the running nodes.
func tables(ctx context.Context) ([]string, error) {
	empty, err := OpenMemory(ctx)
	if err != nil {
		return nil, err
	}
	names, err := Values[string](empty, `
		SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'goose_db_version' AND name NOT GLOB 'sqlite_*' ORDER BY rowid`)
	return names, errors.Join(err, empty.Close())
}

func backUpPostgres(ctx context.Context, address string, to destination) error {
	names, err := tables(ctx)
	if err != nil {
		return err
	}
	config, err := checkAddress(ctx, address)
	if err != nil {
		return err
	}
	from, err := connect(ctx, config.ConnConfig, copyingTimeouts())
	if err != nil {
		return err
	}
	defer hangUp(from)
	size, err := Value[int64](pgConn{ctx, from}, `
		SELECT COALESCE(SUM(pg_total_relation_size(to_regclass(name))), 0)::bigint FROM unnest($1::text[]) AS name`, names)
	if err != nil {
		return explainTableWait(ctx, config.ConnConfig, err)
	}
	err = to.write(ctx, size, func(snapshot string) error {
		defer hangUp(from)
		return withSQLite(snapshot, func(into *sql.DB) error { return exportPostgres(ctx, from, into, names) })
	})
	return explainTableWait(ctx, config.ConnConfig, err)
}

// exportPostgres copies one snapshot of the arcade into an empty SQLite database.
func exportPostgres(ctx context.Context, from *pgx.Conn, to *sql.DB, names []string) error {
	if _, err := from.Exec(ctx, `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`); err != nil {
		return err
	}
	if err := copySchema(ctx, from, to); err != nil {
		return err
	}
	into, err := to.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for _, table := range names {
		if err := exportTable(ctx, from, into, table); err != nil {
			return errors.Join(fmt.Errorf("%s: %w", table, err), into.Rollback())
		}
	}
	return into.Commit()
}

// copySchema migrates the copy to the schema version of the original. The dialects number their migrations alike.
func copySchema(ctx context.Context, from *pgx.Conn, to *sql.DB) error {
	var stored int64
	if err := from.QueryRow(ctx, selectSchemaVersion).Scan(&stored); err != nil {
		return fmt.Errorf("there is no arcade to back up: %w", err)
	}
	provider, err := migrator(to, goose.DialectSQLite3)
	if err != nil {
		return err
	}
	_, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return newerError(stored, known)
	}
	_, err = provider.UpTo(ctx, stored)
	return err
}

func exportTable(ctx context.Context, from *pgx.Conn, into *sql.Tx, table string) (err error) {
	// An arcade that has not been upgraded lacks the newer tables.
	var found bool
	err = into.QueryRowContext(ctx, `SELECT COUNT(*) FROM sqlite_schema WHERE name = ?`, table).Scan(&found)
	if err != nil || !found {
		return err
	}
	rows, err := from.Query(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	var columns []string
	for _, field := range rows.FieldDescriptions() {
		columns = append(columns, pgx.Identifier{field.Name}.Sanitize())
	}
	if len(columns) == 0 {
		// The query has failed, and pgx says why only once the rows are closed.
		rows.Close()
		return rows.Err()
	}
	insert, err := into.PrepareContext(ctx, fmt.Sprintf(`INSERT INTO %s (%s) VALUES (?%s)`,
		table, strings.Join(columns, ", "), strings.Repeat(", ?", len(columns)-1)))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, insert.Close()) }()
	for rows.Next() {
		values, err := rows.Values()
		if err != nil {
			return err
		}
		if _, err := insert.Exec(values...); err != nil {
			return err
		}
	}
	return rows.Err()
}

// restorePostgres replaces the arcade with from, in one transaction, and says whether it is now private.
func restorePostgres(ctx context.Context, opts Options, from *sql.DB, overwrite bool) (private bool, err error) {
	config, err := checkAddress(ctx, opts.URL)
	if err != nil {
		return false, err
	}
	to, err := connect(ctx, config.ConnConfig, copyingTimeouts())
	if err != nil {
		return false, err
	}
	defer hangUp(to)
	if err := lockAlone(ctx, to, servingLock); err != nil {
		return false, err
	}
	// This comes before the migration, so that a refusal leaves an earlier release its database.
	var hasData bool
	err = to.QueryRow(ctx, selectHasData).Scan(&hasData)
	if err != nil && postgresCode(err) != undefinedTable {
		return false, explainTableWait(ctx, config.ConnConfig, err)
	}
	if hasData && !overwrite {
		return false, ErrHasData
	}
	if err := migratePostgres(ctx, config.ConnConfig, true, opts.withDefaults().Log); err != nil {
		return false, err
	}
	private, err = replaceTables(ctx, from, to)
	return private, explainTableWait(ctx, config.ConnConfig, err)
}

func replaceTables(ctx context.Context, from *sql.DB, to *pgx.Conn) (private bool, err error) {
	var wasPrivate bool
	if err := to.QueryRow(ctx, selectPrivate).Scan(&wasPrivate); err != nil {
		return false, err
	}
	names, err := tables(ctx)
	if err != nil {
		return false, err
	}
	every := strings.Join(names, ", ")
	if _, err := to.Exec(ctx, `BEGIN; TRUNCATE `+every); err != nil {
		return false, err
	}
	for _, table := range names {
		if err := importTable(ctx, from, to, table); err != nil {
			return false, fmt.Errorf("restore %s: %w", table, err)
		}
	}
	if wasPrivate {
		if _, err := to.Exec(ctx, markPrivate); err != nil {
			return false, err
		}
	}
	if err := to.QueryRow(ctx, selectPrivate).Scan(&private); err != nil {
		return false, err
	}
	_, err = to.Exec(ctx, `ANALYZE `+every+`; COMMIT`)
	return private, err
}

func importTable(ctx context.Context, from *sql.DB, to *pgx.Conn, table string) (err error) {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values := make([]any, len(columns))
	fields := make([]any, len(columns))
	for i := range values {
		fields[i] = &values[i]
	}
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return values, rows.Scan(fields...)
	}))
	return err
}
