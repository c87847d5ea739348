package settings

import (
	"slices"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func TestEverySettingIsAppliedByAReloadOrNamed(t *testing.T) {
	applied := []string{"admin-keys", allowKeysKey, rosterKey, "guests", configKey}
	other := map[string]string{
		"ADDR": ":1", "HOST[:PORT]": "h", "DIR": "d", "URL": "postgres://h", "TEXT": "t", "MODE": "off",
		"ZONE": "Europe/Paris", "DURATION": "2h", "N": "7", "LIST": "::1", "LEVEL": "warn", "FORMAT": "json",
	}
	started := testkit.Must(load(t, "", nil))
	testkit.Equal(t, len(started.NeedRestart(testkit.Must(load(t, "", nil)))), 0)
	for _, row := range new(Settings).definition() {
		if !slices.Contains(applied, row.name) {
			now := testkit.Must(load(t, "", nil, "--"+row.name, other[row.argument]))
			testkit.Equal(t, started.NeedRestart(now), []string{row.name})
		}
	}
}
