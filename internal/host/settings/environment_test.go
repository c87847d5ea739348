package settings

import (
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func TestANearMissOfAVariableIsRefused(t *testing.T) {
	for name, want := range map[string]string{
		"ARCADE_ALLOWED_KEYS": "ARCADE_ALLOW_KEYS", "ARCADE_ALLOWKEYS": "ARCADE_ALLOW_KEYS", "arcade_allow_keys": "ARCADE_ALLOW_KEYS",
		"ARCADE_ALLOW-KEYS": "ARCADE_ALLOW_KEYS", "ARCAD_ALLOW_KEY": "ARCADE_ALLOW_KEYS", "ARCADE_AUTHORIZED_KEYS": "ARCADE_ALLOW_KEYS",
		"ARCADE_ROSTRE": "ARCADE_ROSTER", "ARCADE_ROSTER_DIR": "ARCADE_ROSTER", "ARCADE_PRIVATE": "ARCADE_ROSTER",
		"ARCADE_DATABASE_URL": "ARCADE_DATABASE,", "ARCADE_DATA_DIR": "ARCADE_DATA,", "ARCADE_MAX_SESSION": "ARCADE_MAX_SESSIONS",
		"ARCADE_LISTEN_PORT": "ARCADE_LISTEN", "ARCADE_PUBLIC": "--public once",
	} {
		_, err := CheckEnvironment([]string{name + "=hunter2"})
		testkit.ErrorContains(t, err, name, want)
		testkit.Want(t, "the value is shown", strings.Contains(err.Error(), "hunter2"), false)
	}
}

func TestOtherVariablesDoNotStopAStart(t *testing.T) {
	unknown, err := CheckEnvironment(strings.Fields(`PATH=/bin ARCADE=1 ALLOW_KEYS=1 ARCADE_ALLOW_KEYS=keys ARCADE_BIN=a ARCADE_HOME=b
		ARCADE_PORT=tcp://10.0.0.1:2222 ARCADE_PORT_2222_TCP_ADDR=10.0.0.1 ARCADE_SERVICE_HOST=10.0.0.1 ARCADE_SERVICE_PORT_ADMIN=22
		ARCADE_METRICS_PORT=tcp://10.0.0.2:9222 ARCADE_METRICS_PORT_9222_TCP=tcp://10.0.0.2:9222 ARCADE_DATABASE_SERVICE_HOST=10.0.0.3
		ARCADE_TEST_POSTGRES=required ARCADE_CRASH_KILLS=9 ARCADE_BENCH_SERVER={}`))
	testkit.Check(t, err)
	testkit.Equal(t, unknown, []string{"ARCADE_BIN", "ARCADE_HOME"})
}
