package hall

import (
	"time"

	"arcade.example/arcade/internal/presence"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/ranking"
)

const (
	lobbyTopic pubsub.Topic = "lobby"
	// delayedTopic says that some node has moved every deadline.
	delayedTopic pubsub.Topic = "delayed"
)

// seatsTopic is a change to the tables at which a player sits.
func seatsTopic(player string) pubsub.Topic { return pubsub.Topic("seats/" + player) }

func matchTopic(id string) pubsub.Topic { return pubsub.Topic("match/" + id) }

// attendanceTopic is a change to who has a table open. Nodes of the first release know it by this name.
func attendanceTopic(id string) pubsub.Topic { return pubsub.Topic("crowd/" + id) }

// Feed is something that everyone may look at, and that changes by itself.
type Feed int

// What a visit can follow: Lobby, Online and Scores.
const (
	LobbyFeed Feed = iota
	OnlineFeed
	BoardsFeed
)

const (
	// feedRest is the shortest time between two updates of a feed.
	feedRest = 250 * time.Millisecond
	// feedPause holds a feed to 250 followers a second, whatever their number.
	feedPause = 16 * time.Millisecond
)

func newFeeds(bus *pubsub.Bus) map[Feed]*pubsub.Audience {
	feeds := map[Feed]*pubsub.Audience{}
	for name, topics := range map[Feed][]pubsub.Topic{
		LobbyFeed: {lobbyTopic, presence.Topic}, OnlineFeed: {presence.Topic}, BoardsFeed: {ranking.Topic},
	} {
		feeds[name] = &pubsub.Audience{Pause: feedPause, Rest: feedRest}
		for _, topic := range topics {
			bus.Follow(topic, feeds[name])
		}
	}
	return feeds
}

// Follow sends a feed's changes to Notices, until Unfollow. Following twice is following once.
func (v *Visit) Follow(name Feed) {
	if f := v.hall.feeds[name]; !f.Has(v.mailbox) {
		f.Add(v.mailbox, 1)
	}
}

// Unfollow undoes Follow.
func (v *Visit) Unfollow(name Feed) { v.hall.feeds[name].Add(v.mailbox, -1) }
