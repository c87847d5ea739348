package server

import (
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/server/internal/meter"
)

func doorWith(t *testing.T, sessions, perAddress int) *door {
	t.Helper()
	d, err := newDoor(Limits{MaxSessions: sessions, MaxPerAddress: perAddress})
	testkit.Check(t, err)
	return d
}

// visit comes and goes, and returns the budget that it had.
func visit(t *testing.T, d *door, address string) *meter.Budget {
	t.Helper()
	c := &connection{address: netip.MustParseAddr(address)}
	if _, err := d.enter(c); err != nil {
		t.Fatal(err)
	}
	defer d.leave(c)
	return c.budget
}

func TestABudgetIsItsAddressesAndOutlastsItsConnections(t *testing.T) {
	limited, lifted := doorWith(t, 10, 10), doorWith(t, 10, 0)
	for _, c := range []struct {
		door          *door
		first, second string
		shared        bool
	}{
		{limited, "192.0.2.1", "::ffff:192.0.2.1", true},
		{limited, "2001:db8::1", "2001:db8::2", true},
		{limited, "192.0.2.1", "192.0.2.2", false},
		{lifted, "192.0.2.1", "192.0.2.1", false},
	} {
		if shared := visit(t, c.door, c.first) == visit(t, c.door, c.second); shared != c.shared {
			t.Errorf("%s and %s share a budget: %v", c.first, c.second, shared)
		}
	}
}

func TestAFullDoorGivesAwayOnlySilentPlaces(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := doorWith(t, 1, 0)
		silent := &connection{}
		_, _ = d.enter(silent)
		for range spareConnections {
			c := &connection{}
			_, _ = d.enter(c)
			d.spoke(c)
		}
		if _, err := d.enter(&connection{}); !errors.Is(err, errFull) {
			t.Errorf("at once: got %v", err)
		}
		time.Sleep(silentGrace)
		player := &connection{}
		if displaced, err := d.enter(player); displaced != silent || err != nil {
			t.Errorf("later: displaced %p, want %p; %v", displaced, silent, err)
		}
		d.spoke(player)
		d.leave(silent)
		time.Sleep(silentGrace)
		if _, err := d.enter(&connection{}); !errors.Is(err, errFull) {
			t.Errorf("with nobody silent: got %v", err)
		}
	})
}
