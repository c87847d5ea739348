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
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/server"
)

// Config describes a node. Only Games is required.
type Config struct {
	Games *engine.Catalog
	Log   *slog.Logger
	// Database is kept in memory if it has neither a Dir nor a URL.
	Database db.Options
	Door     Door
	// Hall may add to the hall's configuration, which is already wired to the store.
	Hall func(*hall.Config)
	// Server adds the host keys and anything else to the server's configuration.
	// Without it, the node has no server.
	Server func(*server.Config)
}

// Node is the parts of one arcade process.
type Node struct {
	DB     db.DB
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
	if config.Door == Unlisted && config.Database.URL == "" && config.Database.Dir != "" && db.PrivateFolder(ctx, config.Database.Dir) {
		return nil, ErrPrivate
	}
	database, err := openDatabase(ctx, config)
	if err != nil {
		return nil, err
	}
	n := &Node{DB: database, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler))}
	if err := n.setDoor(config.Door); err != nil {
		return nil, errors.Join(err, database.Close())
	}

	hallConfig := hall.Config{Games: config.Games, DB: database, Log: config.Log}
	if config.Hall != nil {
		config.Hall(&hallConfig)
	}
	if n.Hall, err = hall.New(hallConfig); err != nil {
		return nil, errors.Join(err, database.Close())
	}
	if config.Server == nil {
		return n, nil
	}

	serverConfig := server.Config{Hall: n.Hall, Log: config.Log, Limits: server.DefaultLimits()}
	config.Server(&serverConfig)
	if database.Peers() != nil {
		serverConfig.Access = n.guard(serverConfig.Access)
	}
	if n.Server, err = server.New(serverConfig); err != nil {
		return nil, errors.Join(err, n.Close(ctx))
	}
	return n, nil
}

func openDatabase(ctx context.Context, config Config) (db.DB, error) {
	if config.Database.Dir == "" && config.Database.URL == "" {
		return db.OpenMemory(ctx)
	}
	config.Database.Log = config.Log
	return db.Open(ctx, config.Database)
}

// Close ends the sessions, waiting for them until ctx ends, and then closes the hall and the store.
func (n *Node) Close(ctx context.Context) (err error) {
	if n.Server != nil {
		err = n.Server.Shutdown(ctx)
	}
	n.Hall.Close()
	return errors.Join(err, n.DB.Close())
}
