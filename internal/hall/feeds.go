package hall

import (
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/pubsub"
)

// Feed is something that everyone may look at, and that changes by itself.
type Feed int

// What a visit can follow: Lobby and Scores.
const (
	LobbyFeed Feed = iota
	BoardsFeed
)

// feedRest is the shortest time between two updates of a feed.
const feedRest = 250 * time.Millisecond

func newFeeds() map[Feed]*pubsub.Audience {
	return map[Feed]*pubsub.Audience{
		LobbyFeed:  {Pause: pubsub.CrowdPause, Rest: feedRest},
		BoardsFeed: {Pause: pubsub.CrowdPause, Rest: feedRest},
	}
}

func (h *Hall) connectFeeds() {
	for _, topic := range []pubsub.Topic{account.Topic, daily.Topic, table.LobbyTopic, presence.Topic, tournament.ListTopic} {
		h.env.Bus.Follow(topic, h.feeds[LobbyFeed])
	}
	for _, topic := range []pubsub.Topic{account.Topic, daily.Topic, ranking.Topic} {
		h.env.Bus.Follow(topic, h.feeds[BoardsFeed])
	}
}

// Follow sends a feed's changes to Notices, until Unfollow. Following twice is following once.
func (v *Visit) Follow(name Feed) {
	if f := v.hall.feeds[name]; !f.Has(v.caller.Mailbox) {
		f.Add(v.caller.Mailbox, 1)
	}
}

// Unfollow undoes Follow.
func (v *Visit) Unfollow(name Feed) { v.hall.feeds[name].Add(v.caller.Mailbox, -1) }

// Lobby returns the lobby. A follower may get one that is up to feedRest old, and is then told to look again.
func (f Features) Lobby() (table.Lobby, error) {
	if err := f.caller.CheckWaiting(); err != nil {
		return table.Lobby{}, err
	}
	feed := f.hall.feeds[LobbyFeed]
	if !feed.Has(f.caller.Mailbox) {
		return f.hall.tables.Lobby()
	}
	lobby, outdated, err := f.hall.tables.LobbyWithin(feedRest)
	if outdated {
		feed.Wake()
	}
	return lobby, err
}
