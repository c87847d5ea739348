package node

import (
	"context"
	"errors"
	"net"
	"time"

	"arcade.example/arcade/internal/db"
)

// reviewEvery is how soon a node sees that another has migrated the database, or made the arcade private.
const reviewEvery = time.Second

// Serve lets players in until the server is shut down. It also returns, with
// the cause, if another release migrates the database.
func (n *Node) Serve(listener net.Listener) error {
	if n.DB.Peers() == nil {
		return n.Server.Serve(listener)
	}
	served := make(chan error, 1)
	go func() { served <- n.Server.Serve(listener) }()
	review := time.NewTicker(reviewEvery)
	defer review.Stop()
	for wasShut := false; ; {
		select {
		case err := <-served:
			return err
		case <-review.C:
		}
		err := db.CheckSchema(n.DB)
		if errors.Is(err, db.ErrOtherSchema) {
			return err
		}
		n.storeAway.Store(err != nil)
		n.readPrivacy()
		shut := n.Shut()
		if shut && !wasShut {
			n.log.Error("another node has made the arcade private, so this one turns players away; give it allow-keys or roster, and reload it")
			n.Server.Recheck()
		}
		wasShut = shut
	}
}

// Ready says why players should not be sent to this node.
func (n *Node) Ready(ctx context.Context) error {
	if n.Shut() {
		return ErrPrivate
	}
	return n.DB.Ping(ctx)
}
