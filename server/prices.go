package server

import "time"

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
