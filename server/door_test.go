package server

import (
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func doorWith(t *testing.T, sessions, perAddress int) *door {
	t.Helper()
	d, err := newDoor(Limits{MaxSessions: sessions, MaxPerAddress: perAddress})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// visit comes and goes, and returns how long its handshake had to wait.
func visit(t *testing.T, d *door, address string) time.Duration {
	t.Helper()
	c := &connection{address: netip.MustParseAddr(address)}
	if _, err := d.enter(c); err != nil {
		t.Fatal(err)
	}
	defer d.leave(c)
	return d.nextTurn(c)
}

func TestHandshakesArePacedForEachAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		paced, lifted := doorWith(t, 10, 10), doorWith(t, 10, 0)
		for range startBurst {
			if wait := visit(t, paced, "192.0.2.1") + visit(t, lifted, "192.0.2.1"); wait != 0 {
				t.Fatalf("waited %v within the burst", wait)
			}
		}
		if wait := visit(t, paced, "::ffff:192.0.2.1"); wait != time.Second/startsPerSecond {
			t.Errorf("waited %v after the burst", wait)
		}
		if wait := visit(t, paced, "192.0.2.2") + visit(t, lifted, "192.0.2.1"); wait != 0 {
			t.Errorf("another address, or one with no limit, waited %v", wait)
		}
	})
}

func TestAFullDoorGivesAwayOnlySilentPlaces(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := doorWith(t, 1, 0)
		silent := &connection{}
		_, _ = d.enter(silent)
		for range spareConnections {
			c := &connection{}
			_, _ = d.enter(c)
			d.nextTurn(c)
		}
		if _, err := d.enter(&connection{}); !errors.Is(err, errFull) {
			t.Errorf("at once: got %v", err)
		}
		time.Sleep(silentGrace)
		player := &connection{}
		if displaced, err := d.enter(player); displaced != silent || err != nil {
			t.Errorf("later: displaced %p, want %p; %v", displaced, silent, err)
		}
		d.nextTurn(player)
		d.leave(silent)
		time.Sleep(silentGrace)
		if _, err := d.enter(&connection{}); !errors.Is(err, errFull) {
			t.Errorf("with nobody silent: got %v", err)
		}
	})
}
