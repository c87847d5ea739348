package protocol

import "time"

// Input.
const (
	// MaxLine is the longest line, in bytes. A longer one is refused.
	MaxLine = 1024
	// maxUnended is how many bytes may come with no line ending before a hang-up.
	maxUnended = 64 << 10
	// maxAhead is how many lines may wait for their turn. Beyond it nothing is read.
	maxAhead = 64
	// maxBadLines is how many lines in a row may achieve nothing before a hang-up.
	maxBadLines = 100
)

// outagePause keeps a bot from hammering a database that is away.
const outagePause = 500 * time.Millisecond
