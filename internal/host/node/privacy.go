package node

import (
	"errors"
	"fmt"

	"arcade.example/arcade/internal/db"
)

// Door is how a node chooses who gets in.
type Door int

const (
	// Unlisted has no list, and so serves only an arcade that is not private.
	Unlisted Door = iota
	// Listed has the host's list, and makes the arcade private.
	Listed
	// Opened has no list, and makes a private arcade public.
	Opened
	// OwnAccess is an outside program's choice, which neither reads nor changes the arcade's privacy.
	OwnAccess
)

// ErrPrivate is the refusal to serve a private arcade to everyone.
var ErrPrivate = errors.New("this arcade has been private, and has no list of who gets in")

// setDoor comes before anything else is done with the data.
func (n *Node) setDoor(door Door) error {
	switch door {
	case Listed:
		return n.MakePrivate()
	case OwnAccess:
		n.listed.Store(true)
		return nil
	}
	private, err := db.Private(n.DB)
	switch {
	case err != nil || !private:
		return err
	case door != Opened:
		return ErrPrivate
	}
	if err := db.SetPrivate(n.DB, false); err != nil {
		return err
	}
	n.log.Warn("this arcade was private and is now public: anyone can read its players' names and results")
	return nil
}

// MakePrivate says that the server's Access now follows a list, and stores that with the data.
func (n *Node) MakePrivate() error {
	n.listed.Store(true)
	if err := db.SetPrivate(n.DB, true); err != nil {
		return fmt.Errorf("store that the arcade is private: %w", err)
	}
	return nil
}

// isShut says that another node has made the arcade private, and this one has no list.
func (n *Node) isShut() bool { return !n.listed.Load() && n.private.Load() }

// guard lets only admins through access while the node is shut.
func (n *Node) guard(access func(string) (allowed, admin bool)) func(string) (allowed, admin bool) {
	return func(fingerprint string) (allowed, admin bool) {
		// The database is asked at each arrival, so that no stranger gets in between two checks.
		// One that is down is not asked: that would only delay a stranger, who can read nothing anyway.
		if !n.isShut() && !n.databaseDown.Load() {
			n.readPrivacy()
		}
		allowed = true
		if access != nil {
			allowed, admin = access(fingerprint)
		}
		return allowed && (admin || !n.isShut()), admin
	}
}

// readPrivacy keeps the last answer if the database gives none.
func (n *Node) readPrivacy() {
	if n.listed.Load() {
		return
	}
	if private, err := db.Private(n.DB); err == nil {
		n.private.Store(private)
	}
}
