package command_test

import "testing"

func TestAnAdminsTextIsCleanedAsChatIs(t *testing.T) {
	const typed, want = "'\u200fשלום\u00a0\U0001fae9\u202e'", "שלום \U0001fae9"
	a := start(t)
	a.named("ann")
	root := a.Player("root")
	for command, list := range map[string]string{
		"admin announce ": "admin audit", "admin motd ": "admin motd", "admin ban ann --reason ": "admin bans", "admin season ": "admin season",
	} {
		succeeds(t, root.Run(command+typed))
		lacks(t, succeeds(t, root.Run(list+" --json"), want), "\u200f", "\u202e")
	}
}
