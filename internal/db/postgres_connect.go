package db

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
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
	user, host, found := strings.Cut(rest, "@")
	if found && (strings.ContainsAny(user, "/?#") || strings.Contains(host, "@")) {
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
	return config, applyLibpqParameters(&conn.Config)
}

// applyLibpqParameters handles the parameters that libpq keeps to itself. pgx
// would send them to the server, which knows none of them.
func applyLibpqParameters(conn *pgconn.Config) error {
	take := func(name string) string {
		defer delete(conn.RuntimeParams, name)
		return conn.RuntimeParams[name]
	}
	conn.RuntimeParams["application_name"] = cmp.Or(take("application_name"), take("fallback_application_name"), "arcade")
	// These only tune what the arcade does not use.
	for _, name := range []string{"sslcompression", "gsslib", "gssdelegation", "load_balance_hosts"} {
		take(name)
	}
	// To ignore these would reach another server, or trust one more than was asked.
	for _, name := range []string{"hostaddr", "requirepeer", "requiressl", "sslcrl", "sslcrldir", "ssl_max_protocol_version"} {
		if take(name) != "" {
			return fmt.Errorf("the arcade does not support %s in the database URL: leave it out", name)
		}
	}
	if take("gssencmode") == "require" {
		return errors.New("the arcade does not support gssencmode=require in the database URL: use sslmode")
	}
	return errors.Join(setKeepalives(conn, take), setLeastTLS(conn, take("ssl_min_protocol_version")))
}

func setKeepalives(conn *pgconn.Config, take func(name string) string) (err error) {
	number := func(name, unset string) int {
		n, bad := strconv.ParseUint(cmp.Or(take(name), unset), 10, 15)
		if bad != nil {
			err = fmt.Errorf("%s in the database URL must be a whole number from 0 to 32767", name)
		}
		return int(n)
	}
	dialer := net.Dialer{Timeout: conn.ConnectTimeout, KeepAlive: -1, KeepAliveConfig: net.KeepAliveConfig{
		Enable:   number("keepalives", "1") != 0,
		Idle:     time.Duration(number("keepalives_idle", "0")) * time.Second,
		Interval: time.Duration(number("keepalives_interval", "0")) * time.Second,
		Count:    number("keepalives_count", "0"),
	}}
	conn.DialFunc = dialer.DialContext
	return err
}

func setLeastTLS(conn *pgconn.Config, version string) error {
	switch strings.ToLower(version) {
	case "", "tlsv1", "tlsv1.1", "tlsv1.2": // Go accepts nothing below 1.2
	case "tlsv1.3":
		for _, host := range append([]*pgconn.FallbackConfig{{TLSConfig: conn.TLSConfig}}, conn.Fallbacks...) {
			if host.TLSConfig != nil {
				host.TLSConfig.MinVersion = tls.VersionTLS13
			}
		}
	default:
		return errors.New("ssl_min_protocol_version in the database URL must be TLSv1.2 or TLSv1.3")
	}
	return nil
}

const (
	// lockLimit is how long a migration, a backup or a restore waits for a table.
	// Moves queue up behind such a wait, so it is shorter than theirs.
	lockLimit = 5 * time.Second
	// frozenLimit is how long a silent node keeps the locks of its session.
	frozenLimit = 15 * time.Second
)

// timeouts are all of a session's time limits, in place of any that its role
// or database has. Zero is no limit.
type timeouts struct{ statement, lock, idleInTransaction, idle time.Duration }

// servingTimeouts have the database give up on a statement before callLimit does, so
// that it is known to have failed, and keep a frozen node from holding its transaction.
func servingTimeouts() timeouts {
	return timeouts{statement: 8 * time.Second, idleInTransaction: 5 * time.Second}
}

// holdingTimeouts are for a session that holds an advisory lock, and never falls silent.
func holdingTimeouts() timeouts {
	return timeouts{lock: lockLimit, idleInTransaction: frozenLimit, idle: frozenLimit}
}

// copyingTimeouts let a backup or a restore take as long as it needs.
func copyingTimeouts() timeouts { return timeouts{lock: lockLimit, idleInTransaction: time.Minute} }

// apply readies a new session, by statements because a pooler refuses settings
// sent at the start. Older servers lack some of them. A commit is durable
// whatever the database's default.
func (t timeouts) apply(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	_, err := conn.Exec(ctx, fmt.Sprintf(`
		SET statement_timeout = %d;
		SET lock_timeout = %d;
		SET idle_in_transaction_session_timeout = %d;
		SET default_transaction_isolation = 'read committed';
		SELECT set_config(name, value, false)
			FROM (VALUES ('idle_session_timeout', '%d'), ('transaction_timeout', '0')) AS newer (name, value)
			WHERE current_setting(name, true) IS NOT NULL;
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
		t.statement.Milliseconds(), t.lock.Milliseconds(), t.idleInTransaction.Milliseconds(), t.idle.Milliseconds()))
	if pgconn.Timeout(err) {
		return fmt.Errorf("a new connection got no answer, as when a pooler has none to spare: %w", err)
	}
	return err
}

// connect opens a connection outside the pool.
func connect(ctx context.Context, config *pgx.ConnConfig, limits timeouts) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("reach PostgreSQL: %w", err)
	}
	if err := limits.apply(ctx, conn); err != nil {
		hangUp(conn)
		return nil, fmt.Errorf("reach PostgreSQL: %w", err)
	}
	return conn, nil
}

// hangUp ends a connection and with it any transaction and locks. It is closed even if Close fails.
func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = conn.Close(ctx)
}

// checkAddress reads the URL, and checks that each connection to it has a session of
// its own. Otherwise notices and locks would go astray with no error.
func checkAddress(ctx context.Context, address string) (*pgxpool.Config, error) {
	config, err := parseURL(address)
	if err != nil {
		return nil, err
	}
	var pair [2]*pgx.Conn
	for i := range pair {
		pair[i], err = connect(ctx, config.ConnConfig, servingTimeouts())
		if err != nil {
			return nil, err
		}
		defer hangUp(pair[i])
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	var process [4]int
	for i, conn := range []*pgx.Conn{pair[0], pair[0], pair[1], pair[0]} {
		if err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&process[i]); err != nil {
			return nil, fmt.Errorf("reach PostgreSQL: %w", err)
		}
	}
	if process[0] != process[1] || process[0] == process[2] || process[0] != process[3] {
		return nil, errors.New("the database URL leads to a pooler that shares sessions: " +
			"set its pool_mode to session, or connect straight to PostgreSQL")
	}
	return config, nil
}
