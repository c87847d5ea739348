package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// Advisory locks. The high bytes spell "arcade".
const (
	// migrateLock lets one node at a time change the schema.
	migrateLock = `x'6172636164650001'::bigint`
	// updateLock makes Updates take turns.
	updateLock = `x'6172636164650002'::bigint`
	// servingLock is shared by the running nodes, and keeps a restore out.
	servingLock = `x'6172636164650003'::bigint`
)

const (
	defaultPoolSize = 8
	connectLimit    = 3 * time.Second
)

// errBadURL quotes nothing: in a malformed URL, any part may be the password.
var errBadURL = errors.New("the database URL is not valid: write postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE, " +
	"and percent-encode any @ / ? # & % or space in the password")

func parseURL(address string) (*pgxpool.Config, error) {
	scheme, rest, _ := strings.Cut(address, "://")
	if scheme != "postgres" && scheme != "postgresql" {
		return nil, errBadURL
	}
	// Otherwise some of the password would be taken for a host or a database, which errors name.
	if user, host, found := strings.Cut(rest, "@"); found && (strings.ContainsAny(user, "/?#") || strings.Contains(host, "@")) {
		return nil, errBadURL
	}
	config, err := pgxpool.ParseConfig(address)
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("a file named in the database URL: %w", unreadable)
	}
	if err != nil {
		return nil, errBadURL
	}
	if !strings.Contains(rest, "pool_max_conns=") {
		config.MaxConns = defaultPoolSize
	}
	config.PingTimeout = connectLimit
	conn := config.ConnConfig
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectLimit)
	conn.RuntimeParams["application_name"] = cmp.Or(conn.RuntimeParams["application_name"], "arcade")
	conn.RuntimeParams["default_transaction_isolation"] = "read committed"
	return config, nil
}

// limitSession readies a serving connection. The database gives up on a
// statement before we do, so that we know it failed, and a frozen node cannot
// keep its locks. A commit is durable whatever the database's default.
func limitSession(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `
		SET statement_timeout = '8s';
		SET idle_in_transaction_session_timeout = '5s';
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
	return err
}

// connect opens a connection outside the pool.
func connect(ctx context.Context, config *pgx.ConnConfig) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("reach PostgreSQL: %w", err)
	}
	return conn, nil
}

// hangUp ends a connection and with it any transaction and locks. A failed goodbye changes nothing.
func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = conn.Close(ctx)
}

func migratePostgres(ctx context.Context, config *pgx.ConnConfig) error {
	guard, err := connect(ctx, config)
	if err != nil {
		return err
	}
	defer hangUp(guard)
	if _, err := guard.Exec(ctx, `SELECT pg_advisory_lock(`+migrateLock+`)`); err != nil {
		return err
	}
	db := stdlib.OpenDB(*config)
	return errors.Join(migrate(ctx, db, goose.DialectPostgres), db.Close())
}
