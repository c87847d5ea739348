//go:build linux

package main

import (
	"errors"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/hall/chat"
)

// eventEvery makes five events a second.
const eventEvery = 200 * time.Millisecond

// homeActors take turns, so that none meets a limit on chat.
const homeActors = 20

// home measures sessions that only look at the first screen, while things happen on it.
func (b *bench) home() error {
	return b.each(serverSpec{Players: b.sessions}, []string{arcade}, func(c *child) error {
		terminals, err := openTerminals(c.address, b.sessions, usual(), func(int) string { return "" })
		defer closeAll(terminals)
		if err != nil {
			return err
		}
		frames := func() (count int64) {
			for _, t := range terminals {
				count += t.reads.Load()
			}
			return count
		}
		events := 0
		framesBefore := frames()
		before, after, err := b.during(c, "home", func() (err error) {
			events, err = makeEvents(c.address, b.sessions, b.length)
			return err
		})
		seconds := after.seconds(before)
		b.report("home", c.kind, "sessions %d  events/s %.1f  frames/s %.0f  cores %.3f",
			b.sessions, float64(events)/seconds, float64(frames()-framesBefore)/seconds, after.cores(before))
		return err
	})
}

// makeEvents repeats five events: someone comes, speaks and opens a table, and a second player sits down there and resigns.
func makeEvents(address string, firstActor int, length time.Duration) (events int, err error) {
	tick := time.NewTicker(eventEvery)
	defer tick.Stop()
	phrases := chat.AllPhrases()
	end := time.Now().Add(length)
	for round := 0; time.Now().Before(end); round++ {
		var host, guest *gossh.Client
		var table struct{ Code string }
		actor := firstActor + round%homeActors
		for _, event := range []func() error{
			func() (err error) { host, err = dial(address, actor); return err },
			func() error { return runWith(host, "chat "+phrases[round%len(phrases)], "") },
			func() (err error) { table, err = query[struct{ Code string }](host, "host pig"); return err },
			func() (err error) {
				if guest, err = dial(address, actor+homeActors); err != nil {
					return err
				}
				return runWith(guest, "join "+table.Code+" --json", "quit\n")
			},
			func() error { return runWith(guest, "join "+table.Code+" --json", "resign\n") },
		} {
			<-tick.C
			events++
			if err := event(); err != nil {
				return events, err
			}
		}
		if err := errors.Join(host.Close(), guest.Close()); err != nil {
			return events, err
		}
	}
	return events, nil
}

func runWith(client *gossh.Client, command, input string) error {
	session, err := client.NewSession()
	if err != nil {
		return err
	}
	session.Stdin = strings.NewReader(input)
	return session.Run(command)
}
