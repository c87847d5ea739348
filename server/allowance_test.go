package server_test

import (
	"testing"

	"arcade.example/arcade/internal/arcadetest"
)

func TestAnAddressesConnectionsShareOneAllowance(t *testing.T) {
	a := configured(t, behindProxy)
	from := func(address, key string) *arcadetest.Client {
		client, err := proxied(t, a, 2, address, key)
		must(t, err)
		return client
	}
	const crowded = "192.0.2.1"
	taken, inputs := a.Server.Meter(crowded), 0
	costs := func(what string, want int) {
		t.Helper()
		now, _ := taken()
		if now-inputs != want {
			t.Errorf("%s took %d from the allowance, want %d", what, now-inputs, want)
		}
		inputs = now
	}

	screen := menu(from(crowded, "ann"))
	screen.Type("jkq")
	screen.Wait()
	costs("three keys", 3)

	bob := from(crowded, "bob")
	bob.RunInput("altars --json", "roll\nresign\n")
	costs("two lines", 2)
	bob.RunInput("", "rules pig\n")
	costs("a line and its command at the menu", 1+10)
	bob.Run("export")
	costs("one exported match", 5)

	from("192.0.2.2", "eve").RunInput("altars --json", "roll\nresign\n")
	costs("another address", 0)

	_, before := taken()
	_, _, err := from(crowded, "cy").SendRequest("keepalive@openssh.com", true, make([]byte, 20000))
	must(t, err)
	if _, after := taken(); after-before < 20000 {
		t.Errorf("a request of 20,000 bytes took %d from the allowance", after-before)
	}
}
