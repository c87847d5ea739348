package arcadetest

import (
	"cmp"
	"encoding/json"
	"io"
	"sync"

	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/testkit"
)

// CreateTournament runs tournament create, and returns the code.
func (c *Client) CreateTournament(args string) string {
	c.t.Helper()
	var created tournament.Summary
	c.JSON("tournament create --json "+args, &created)
	return created.Code
}

// Enter joins a tournament as a bot, and waits until it is in.
func (c *Client) Enter(code string) *Stream {
	c.t.Helper()
	stream := c.Stream("tournament join --json " + code)
	if event := stream.Next(); event.Type != "joined" {
		c.t.Fatalf("join %s: %s", code, event.Raw)
	}
	return stream
}

// Standings runs tournament show.
func (c *Client) Standings(code string) (s tournament.Standings) {
	c.t.Helper()
	c.JSON("tournament show --json "+code, &s)
	return s
}

// Entry is what one entrant heard: the end of each match, with their seat in You, and the final standings.
type Entry struct {
	Overs     []Event
	Standings tournament.Standings
}

// PlayOut plays for all the entrants at once, Sensibly. The function that it returns waits for their sessions to end.
func PlayOut(entrants ...*Stream) (wait func() []Entry) {
	entries := make([]Entry, len(entrants))
	var playing sync.WaitGroup
	for i, stream := range entrants {
		playing.Go(func() {
			var you *int
			for event, ok := stream.TryNext(); ok; event, ok = stream.TryNext() {
				you = cmp.Or(event.You, you)
				switch {
				case event.Type == "state" && len(event.Legal) > 0:
					// The server may have gone.
					_, _ = io.WriteString(stream.Input(), Sensible(event)+"\n")
				case event.Type == "over":
					event.You = you
					entries[i].Overs = append(entries[i].Overs, event)
				case event.Type == "standings":
					testkit.MustDo(json.Unmarshal([]byte(event.Raw), &entries[i].Standings))
				}
			}
		})
	}
	return func() []Entry {
		playing.Wait()
		return entries
	}
}
