// Package protocol takes one client through one match, a line at a time. It
// decides what to tell and when to ask, and a Face words it. Its own face is the
// JSON of docs/bots.md.
package protocol

import (
	"cmp"
	"context"
	"errors"
	"io"

	"arcade.example/arcade/internal/hall"
)

// Match is an open match.
type Match struct {
	*hall.Handle
	// FromStart has it told from its first step and not from where it stands.
	// At a new table, others may move before the first view is read.
	FromStart bool
	// Asides are the caller's own words, which answer no question. They may be nil.
	Asides map[string]func() error
}

// Play lets a program play or watch one of a visit's matches in JSON. It returns
// the last view: a match that is over, unless the program quit or its input ended.
// The caller closes the match, and makes sure that a blocked read of in returns.
func Play(visit *hall.Visit, match Match, in io.Reader, out io.Writer) (hall.View, error) {
	ctx, stop := context.WithCancel(visit.Context())
	defer stop()
	visit.MarkBot()
	client := NewClient(ctx, Config{Visit: visit, In: in, Out: out})
	view, err := client.Follow(match, client.JSONFace())
	if errors.Is(err, ErrInputEnded) {
		err = nil
	} else if err != nil {
		client.EmitError(err)
	}
	return view, cmp.Or(err, client.Flush())
}
