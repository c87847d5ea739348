package server

import (
	"errors"
	"fmt"
	"time"
)

// Limits bounds what clients may cost one node. Start from DefaultLimits.
type Limits struct {
	// MaxSessions is how many games and commands may run at once.
	MaxSessions int
	// MaxPerAddress is how many connections one address, or one IPv6 /64, may
	// hold. Zero lifts it, and gives each connection the budget of processor
	// time that an address would share.
	MaxPerAddress int
	// MaxPerKey is how many sessions one key may have. A further one replaces
	// the oldest, so that dead connections never lock their owner out.
	MaxPerKey int

	// Idle ends a session that has sent no input for this long, unless it is
	// watching a match in play. Zero lifts it.
	Idle time.Duration
	// Greeting is the time a new connection has to begin its key exchange.
	Greeting time.Duration
	// Handshake is the time it then has to sign in. A person may be typing a passphrase.
	Handshake time.Duration
	// NoSession is how long a connection may last with nothing running. Some
	// clients wait for a person to press Return before they run anything.
	NoSession time.Duration
	// KeepAlive is the time between probes. One that goes unanswered ends the connection.
	KeepAlive time.Duration
	// Write is how long one write may wait for a client that is not reading.
	Write time.Duration
	// Backlog is how long a session's input may stay backed up before it is ended.
	Backlog time.Duration
}

// DefaultLimits returns limits that sit well above real use.
func DefaultLimits() Limits {
	return Limits{
		MaxSessions:   10000,
		MaxPerAddress: 100,
		MaxPerKey:     32,
		Idle:          time.Hour,
		Greeting:      10 * time.Second,
		Handshake:     2 * time.Minute,
		NoSession:     2 * time.Minute,
		KeepAlive:     30 * time.Second,
		Write:         15 * time.Second,
		Backlog:       10 * time.Second,
	}
}

// The limits that no host should need to change.
const (
	// spareConnections is how many connections there may be beyond MaxSessions.
	spareConnections = 1000
	// maxRejecting is how many refused connections may wait to read the reason.
	maxRejecting = 64

	maxAuthTries = 32

	maxChannels = 10
	// maxRefusedChannels is how many refusals a connection may leave unread before it is hung up on.
	maxRefusedChannels = 128
	// maxSetupRequests is how many requests, such as env, may come before a command.
	maxSetupRequests = 128
	maxCommand       = 8 << 10
	maxVariable      = 128 // bytes of TERM, or of a variable's value

	// maxUnread is how much input may wait for a session before reading pauses.
	maxUnread = 32 << 10
)

func (l Limits) check() error {
	var problems []error
	need := func(name string, ok bool, rule string) {
		if !ok {
			problems = append(problems, fmt.Errorf("the limit %s must be %s", name, rule))
		}
	}
	need("MaxSessions", l.MaxSessions > 0, "at least 1")
	need("MaxPerAddress", l.MaxPerAddress >= 0, "0 or more")
	need("MaxPerKey", l.MaxPerKey > 0, "at least 1")
	need("Idle", l.Idle >= 0, "0 or more")
	need("Greeting", l.Greeting > 0, "above 0")
	need("Handshake", l.Handshake > 0, "above 0")
	need("NoSession", l.NoSession > 0, "above 0")
	need("KeepAlive", l.KeepAlive > 0, "above 0")
	need("Write", l.Write > 0, "above 0")
	need("Backlog", l.Backlog > 0, "above 0")
	return errors.Join(problems...)
}

// What an address is charged for work that no session's stopwatch sees. The
// benchmark's shares load checks them against the process's own processor time.
const (
	connectionPrice = 200 * time.Microsecond
	handshakePrice  = 1200 * time.Microsecond
	// keyBytePrice pays for checking a signature, which is slow with a huge RSA key.
	keyBytePrice = 3 * time.Microsecond
	channelPrice = 300 * time.Microsecond
	requestPrice = 65 * time.Microsecond

	readPrice = 25 * time.Microsecond
	// A write is timed. Past maxWrite it was waiting for the client.
	maxWrite = 150 * time.Microsecond
	// readBytePrice is above its cost, because it also bounds the input that an
	// address can pile up in x/crypto before Limits.Backlog ends its sessions.
	readBytePrice    = 30 * time.Nanosecond
	writtenBytePrice = 3 * time.Nanosecond
	// inputBytePrice pays for turning a session's input into keys or lines.
	inputBytePrice = 400 * time.Nanosecond

	// The time between two reads of a connection is charged too. fewBytes, such as a
	// key or a ping and its answer, are too few for a key exchange and are not timed.
	fewBytes = 160
	// maxBetweenReads is above the slowest key exchange. Any more was spent waiting.
	maxBetweenReads = 8 * time.Millisecond
)

func priceOf(bytes int, each time.Duration) time.Duration { return time.Duration(bytes) * each }
