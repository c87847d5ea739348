// Package protocol takes one client through one match, a line at a time. It
// decides what to tell and when to ask, and a Face words it. Its own face is the
// JSON of docs/bots.md.
package protocol

import (
	"arcade.example/arcade/internal/hall/table"
)

// Match is an open match.
type Match struct {
	*table.Handle
	// FromStart has it told from its first step and not from where it stands.
	// At a new table, others may move before the first view is read.
	FromStart bool
	// Asides are the caller's own words, which answer no question. They may be nil.
	Asides map[string]func() error
}
