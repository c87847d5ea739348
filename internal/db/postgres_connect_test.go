package db

import (
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

// direct is a session of some other program's, with no time limits.
func direct(t *testing.T, opts Options) *pgx.Conn {
	conn := testkit.Must(connect(t.Context(), testkit.Must(parseURL(opts.URL)).ConnConfig, timeouts{}))
	t.Cleanup(func() { hangUp(conn) })
	return conn
}

// asNewRole gives the database to a new role that is no superuser.
func asNewRole(t *testing.T, opts Options) (Options, string) {
	role, address := "role_"+strings.ToLower(rand.Text()), testkit.Must(url.Parse(opts.URL))
	testkit.Must(direct(t, opts).Exec(t.Context(), fmt.Sprintf(`CREATE ROLE %s LOGIN PASSWORD 'secret'; ALTER DATABASE %s OWNER TO %[1]s`, role, address.Path[1:])))
	address.User = url.UserPassword(role, "secret")
	return Options{URL: address.String()}, role
}

func testRoleTimeouts(t *testing.T, opts Options) {
	t.Parallel()
	impatient, role := asNewRole(t, opts)
	admin := direct(t, opts)
	for _, setting := range []string{"statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout", "idle_session_timeout"} {
		testkit.Must(admin.Exec(t.Context(), `ALTER ROLE `+role+` SET `+setting+` = '500ms'`))
	}
	testkit.Must(admin.Exec(t.Context(), `ALTER ROLE `+role+` SET default_transaction_isolation = 'serializable'`))
	s := open(t, impatient)
	testkit.Equal(t, testkit.Must(Value[string](s, `SELECT string_agg(setting, ' ' ORDER BY name) FROM pg_settings WHERE name IN
		('default_transaction_isolation', 'idle_in_transaction_session_timeout', 'idle_session_timeout', 'lock_timeout', 'statement_timeout')`)),
		"read committed 5000 0 0 8000")
	testkit.Check(t, s.Close())

	// held runs work while a table stays locked for longer than the role would wait.
	held := func(table string, work func() error) {
		t.Helper()
		testkit.Must(admin.Exec(t.Context(), `BEGIN; LOCK `+table))
		done := make(chan error, 1)
		go func() { done <- work() }()
		testkit.Eventually(t, "the other node", func() (waited bool) {
			testkit.Check(t, admin.QueryRow(t.Context(), `SELECT EXISTS (SELECT FROM pg_locks WHERE waitstart < clock_timestamp() - interval '700ms'
				AND relation = $1::regclass AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))`, table).Scan(&waited))
			return waited || len(done) > 0
		})
		testkit.Must(admin.Exec(t.Context(), `COMMIT`))
		testkit.Check(t, <-done)
	}
	held("goose_db_version", func() error { return restore(t, impatient, firstRelease, true) })
	held("matches", func() error { return restore(t, impatient, firstRelease, true) })
	held("matches", func() error { return Backup(t.Context(), impatient, io.Discard, "", nil) })
}

func testRestoreNamesWhoIsInItsWay(t *testing.T, opts Options) {
	t.Parallel()
	testkit.Check(t, open(t, opts).Close())
	frozen := direct(t, opts)
	testkit.Must(frozen.Exec(t.Context(), `BEGIN; SELECT FROM matches`))
	testkit.ErrorContains(t, restore(t, opts, firstRelease, true), fmt.Sprintf("process %d (arcade from 127.0.0.1)", frozen.PgConn().PID()))
}

func testBusyListenerIsNotTakenForFrozen(t *testing.T, opts Options) {
	t.Parallel()
	n, other := startNode(t, opts), direct(t, opts)
	start := time.Now()
	testkit.Eventually(t, "the other node", func() (spoke bool) {
		testkit.Must(other.Exec(t.Context(), `NOTIFY `+n.id+`, 'topic'`))
		testkit.Check(t, other.QueryRow(t.Context(), `SELECT query_start > $1 FROM pg_stat_activity JOIN pg_locks USING (pid)
			WHERE datname = current_database() AND `+isAdvisory+servingLock, start).Scan(&spoke))
		return spoke
	})
}

func testLibpqParameters(t *testing.T, opts Options) {
	s := open(t, Options{URL: opts.URL + "&keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5&tcp_user_timeout=9000" +
		"&gssencmode=disable&sslcompression=0&fallback_application_name=dice&load_balance_hosts=disable&ssl_min_protocol_version=TLSv1.2" +
		"&client_encoding=UTF8&target_session_attrs=read-write&options=-c%20statement_timeout%3D60000"})
	testkit.Equal(t, testkit.Must(Value[string](s, `SELECT current_setting('application_name') || current_setting('statement_timeout')`)), "dice8s")
	for _, bad := range []string{"keepalives_idle=soon", "keepalives_count=-1", "gssencmode=require", "sslcrl=list", "hostaddr=127.0.0.1", "ssl_min_protocol_version=9", "kepalives=1"} {
		name, _, _ := strings.Cut(bad, "=")
		testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), Options{URL: opts.URL + "&" + bad})), name)
	}
	testkit.Equal(t, testkit.Must(parseURL("postgres://127.0.0.1/db?sslmode=require&ssl_min_protocol_version=TLSv1.3")).ConnConfig.TLSConfig.MinVersion, tls.VersionTLS13)
}

func TestPgBouncer(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	for name, test := range map[string]func(*testing.T, Options){
		"notices": testNotices, "there and back": testRoundTrip, "restoring over data": testRestoreOverData,
	} {
		t.Run(name, func(t *testing.T) { test(t, Options{URL: server.Pooled(t, "session")}) })
	}
	for _, mode := range []string{"transaction", "statement"} {
		t.Run(mode+" mode is refused", func(t *testing.T) {
			opts := Options{URL: server.Pooled(t, mode)}
			testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), opts)), "pool_mode")
			testkit.ErrorContains(t, Backup(t.Context(), opts, io.Discard, "", nil), "pool_mode")
			testkit.ErrorContains(t, restore(t, opts, firstRelease, true), "pool_mode")
		})
	}
}
