// Package presence knows who is online, on this node and the others.
package presence

import (
	"cmp"
	"net/netip"
	"time"

	"arcade.example/arcade/internal/pubsub"
)

// Presence is one visit, as the other players and nodes know it.
type Presence struct {
	Visit string `json:"visit"`
	// Player is empty for a guest, and for a key that has stored nothing yet.
	Player      string `json:"player,omitempty"`
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint,omitempty"`
	Address     string `json:"address"`
	// Match is the table that the visit has open, if any.
	Match string    `json:"match,omitempty"`
	Since time.Time `json:"since"`
}

// Person is the same for all the visits of one player or key.
func (p Presence) Person() string { return cmp.Or(p.Player, p.Fingerprint, p.Visit) }

// Headcount is a number of people, and of their visits.
type Headcount struct{ People, Visits int }

// NetworkOf is what counts as one address: an IPv4 address, or an IPv6 /64.
func NetworkOf(address netip.Addr) netip.Prefix {
	address = address.Unmap().WithZone("")
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}

// Topic is a change to who is online.
const Topic pubsub.Topic = "people"
