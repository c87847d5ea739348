// Package node wires a store, a hall and an SSH server together. Everything that
// runs an arcade starts it here: the program, the public API, the benchmark and the tests.
package node

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/store"
	"arcade.example/arcade/server"
)

// Config describes a node. Only Games is required.
type Config struct {
	Games *engine.Catalog
	Log   *slog.Logger
	// Store is kept in memory if it has neither a Dir nor a URL.
	Store store.Options
	Door  Door
	// Hall may add to the hall's configuration, which is already wired to the store.
	Hall func(*hall.Config)
	// Server adds the host keys and anything else to the server's configuration.
	// Without it, the node has no server.
	Server func(*server.Config)
}

// Node is the parts of one arcade process.
type Node struct {
	Store  *store.Store
	Hall   *hall.Hall
	Server *server.Server

	log *slog.Logger
	// listed says that the server's Access chooses who gets in, so that privacy is no concern.
	listed atomic.Bool
	// private is what the store last said, and storeAway that it failed the last review.
	private, storeAway atomic.Bool
}

// Open opens every part, or none. The server is not yet listening.
func Open(ctx context.Context, config Config) (*Node, error) {
	// A start that is refused must not upgrade the folder, which the earlier release could then not serve.
	if config.Door == Unlisted && config.Store.URL == "" && config.Store.Dir != "" && store.PrivateFolder(ctx, config.Store.Dir) {
		return nil, ErrPrivate
	}
	db, err := openStore(ctx, config)
	if err != nil {
		return nil, err
	}
	n := &Node{Store: db, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler))}
	if err := n.setDoor(config.Door); err != nil {
		return nil, errors.Join(err, db.Close())
	}

	hallConfig := hall.Config{Games: config.Games, Store: db, Peers: db.Peers(), Log: config.Log}
	if config.Hall != nil {
		config.Hall(&hallConfig)
	}
	if n.Hall, err = hall.New(hallConfig); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if config.Server == nil {
		return n, nil
	}

	serverConfig := server.Config{Hall: n.Hall, Log: config.Log, Limits: server.DefaultLimits()}
	config.Server(&serverConfig)
	if db.Peers() != nil {
		serverConfig.Access = n.guard(serverConfig.Access)
	}
	if n.Server, err = server.New(serverConfig); err != nil {
		return nil, errors.Join(err, n.Close(ctx))
	}
	return n, nil
}

func openStore(ctx context.Context, config Config) (*store.Store, error) {
	if config.Store.Dir == "" && config.Store.URL == "" {
		return store.OpenMemory(ctx, config.Games)
	}
	config.Store.Log = config.Log
	return store.Open(ctx, config.Games, config.Store)
}

// Close ends the sessions, waiting for them until ctx ends, and then closes the hall and the store.
func (n *Node) Close(ctx context.Context) (err error) {
	if n.Server != nil {
		err = n.Server.Shutdown(ctx)
	}
	n.Hall.Close()
	return errors.Join(err, n.Store.Close())
}
