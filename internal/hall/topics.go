package hall

import (
	"time"

	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/pubsub"
)

const (
	lobbyTopic pubsub.Topic = "lobby"
	// delayedTopic says that some node has moved every deadline.
	delayedTopic pubsub.Topic = "delayed"
	// linksTopic says who is who has changed: by a rename, or a linked or deleted player's rows having moved.
	linksTopic pubsub.Topic = "links"
)

// seatsTopic is a change to the tables at which someone sits, or to their letters.
// It and the next two take a player's id, or a guest's visit's.
func seatsTopic(person string) pubsub.Topic { return pubsub.Topic("seats/" + person) }

// turnsTopic says that a table has begun or stopped waiting for someone's move.
func turnsTopic(person string) pubsub.Topic { return pubsub.Topic("turns/" + person) }

func blocksTopic(person string) pubsub.Topic { return pubsub.Topic("blocks/" + person) }

func matchTopic(id string) pubsub.Topic { return pubsub.Topic("match/" + id) }

// attendanceTopic is a change to who has a table open. Nodes of the first release know it by this name.
func attendanceTopic(id string) pubsub.Topic { return pubsub.Topic("crowd/" + id) }

// Feed is something that everyone may look at, and that changes by itself.
type Feed int

// What a visit can follow: Lobby and Scores.
const (
	LobbyFeed Feed = iota
	BoardsFeed
)

// feedRest is the shortest time between two updates of a feed.
const feedRest = 250 * time.Millisecond

func newFeeds(bus *pubsub.Bus) map[Feed]*pubsub.Audience {
	feeds := map[Feed]*pubsub.Audience{}
	for name, topics := range map[Feed][]pubsub.Topic{
		LobbyFeed: {lobbyTopic, presence.Topic, daily.Topic, tournament.ListTopic}, BoardsFeed: {ranking.Topic, daily.Topic},
	} {
		feeds[name] = &pubsub.Audience{Pause: pubsub.CrowdPause, Rest: feedRest}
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
