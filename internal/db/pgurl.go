package db

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"strings"
	"time"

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
