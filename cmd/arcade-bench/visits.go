//go:build linux

package main

import (
	"errors"
	"sync/atomic"
	"time"
)

// idle counts how often a server wakes while nobody presses a key.
func (b *bench) idle() error {
	return b.each(serverSpec{Players: b.sessions}, []string{floor, stock, arcade}, func(c *child) error {
		terminals, err := openTerminals(c.address, b.sessions, usual(), keyLoad{}.command)
		defer closeAll(terminals)
		if err != nil {
			return err
		}
		// Lets the work of connecting, its garbage and the news of each arrival pass.
		time.Sleep(b.length / 2)
		if _, err := c.ask(request{Collect: true}); err != nil {
			return err
		}
		before, after, err := b.during(c, "idle", func() error { time.Sleep(b.length); return nil })
		b.report("idle", c.kind, "sessions %d  in %v: wake-ups %d  CPU %v", b.sessions, b.length,
			after.WakeUps-before.WakeUps, (after.CPU - before.CPU).Round(10*time.Microsecond))
		return err
	})
}

// repeat has workers do something again and again for a time, and counts how often.
func repeat(workers int, length time.Duration, do func(worker, n int) error) (int, error) {
	var count atomic.Int64
	start := time.Now()
	err := inParallel(workers, workers, func(worker int) error {
		for time.Since(start) < length {
			if err := do(worker, int(count.Add(1))); err != nil {
				return err
			}
		}
		return nil
	})
	return int(count.Load()), err
}

// connect counts connections up to their first frame.
func (b *bench) connect() error {
	// A shorter run keeps the closed connections within the system's ports.
	length := b.length / 2
	return b.each(serverSpec{Players: b.sessions}, []string{floor, stock, arcade}, func(c *child) error {
		var count int
		before, after, err := b.during(c, "connect", func() (err error) {
			count, err = repeat(32, length, func(_, n int) error {
				t, err := openTerminal(c.address, n%b.sessions, usual(), "")
				if err != nil {
					return err
				}
				t.close()
				return nil
			})
			return err
		})
		b.report("connect", c.kind, "connections/s %.0f  CPU/connection %v", float64(count)/length.Seconds(),
			after.cpuEach(before, count).Round(time.Microsecond))
		return err
	})
}

// comingAndGoing has players arrive, play a little and leave, and samples the
// server ten times, each after the last of them has gone.
func (b *bench) comingAndGoing() error {
	const samples = 10
	workers := max(b.sessions/10, 1)
	return b.each(serverSpec{Players: b.sessions}, []string{arcade}, func(c *child) error {
		for sample := 1; sample <= samples; sample++ {
			visits, err := repeat(workers, b.soak/samples, func(worker, n int) error {
				// No two workers share a player.
				return visit(c.address, worker+n%samples*workers, n)
			})
			if err != nil {
				return err
			}
			time.Sleep(b.soak / 1200)
			u, err := c.ask(request{Collect: true})
			if err != nil {
				return err
			}
			b.report("soak", c.kind, "after %v  visits %d  resident %d MiB  heap %d KiB  goroutines %d  descriptors %d",
				b.soak/samples*time.Duration(sample), visits, u.Resident>>20, u.Heap>>10, u.Goroutines, u.Descriptors)
		}
		return nil
	})
}

// visit looks at the menu or plays a few moves, and then quits or just hangs up.
func visit(address string, player, n int) error {
	l := keyLoad{playing: n%3 > 0}
	t, err := openTerminal(address, player, usual(), l.command(n))
	if err != nil {
		return err
	}
	defer t.close()
	for press := range 4 {
		time.Sleep(200 * time.Millisecond)
		if _, answered := t.press(l.key(t, press)); !answered {
			return errors.New("a key was lost")
		}
	}
	if n%4 < 2 {
		const interrupt = "\x03"
		t.press(interrupt)
	}
	return nil
}
