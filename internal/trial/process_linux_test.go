package trial

import (
	"os"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func TestABotsChildrenAreKilled(t *testing.T) {
	var stderr strings.Builder
	run(t, Config{Bots: []string{bot("parent"), "easy", "classic"}, Games: 6, Stderr: &stderr})
	children := strings.Fields(stderr.String())
	testkit.Equal(t, len(children), 1) // so one process played every match
	testkit.Eventually(t, "the child is dead", func() bool {
		stat, err := os.ReadFile("/proc/" + children[0] + "/stat")
		return err != nil || strings.Contains(string(stat), ") Z ")
	})
}
