package goldentest

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

// TestGoldenFilesHaveEveryCommand is in the last file by name, so it follows the tests that -update rewrites.
func TestGoldenFilesHaveEveryCommand(t *testing.T) {
	var all strings.Builder
	for _, path := range testkit.Must(filepath.Glob("testdata/golden/*.txt")) {
		all.WriteString(testkit.ReadFile(t, path))
	}
	pinned := strings.Join(regexp.MustCompile(`(?m)^\S+\$ .*$`).FindAllString(all.String(), -1), "\n")
	for _, name := range allCommands(arcadetest.Start(t, arcadetest.Options{Games: games.Catalog()}).Guest()) {
		for _, face := range []string{"--plain", "--json"} {
			if !regexp.MustCompile(`\$ ` + name + `( .*)? ` + face).MatchString(pinned) {
				t.Errorf("no golden file has %s %s", name, face)
			}
		}
	}
}
