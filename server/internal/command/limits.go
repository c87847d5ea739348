package command

import "time"

// Input.
const (
	// maxLine is the longest line, in bytes. A longer one is refused.
	maxLine = 1024
	// maxUnended is how many bytes may come with no line ending before a hang-up.
	maxUnended = 64 << 10
	// maxAhead is how many lines may wait for their turn. Beyond it nothing is read.
	maxAhead = 64
	// maxBadLines is how many lines in a row may achieve nothing before a hang-up.
	maxBadLines = 100
	// maxQuoted is how many characters of a client's text an error repeats.
	maxQuoted = 32
)

// Pace. Work beyond it waits; it is not refused.
const (
	// A menu's commands, and so its reviews and exports.
	commandsPerSecond = 10
	commandBurst      = 30
	// The matches of an export, each of which is read and replayed.
	exportedPerSecond = 200
	exportBurst       = 200
	// What each of those takes from the allowance that a client's sessions share.
	linesPerCommand  = 10
	linesPerExported = 5
	// outagePause keeps a bot from hammering a database that is away.
	outagePause = 500 * time.Millisecond
)
