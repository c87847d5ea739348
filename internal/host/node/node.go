// Package node wires a database, a hall and an SSH server together. Everything that
// runs an arcade starts it here: the program, the public API, the benchmark and the tests.
package node

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/server"
)

// Config describes a node. Only Hall.Games is required.
type Config struct {
	// Log is the log of every part.
	Log *slog.Logger
	// Database is kept in memory if it has neither a Dir nor a URL.
	Database db.Options
	Door     Door
	// Hall is given the node's database, unless it has a DB already.
	Hall hall.Config
	// Server is given the node's hall. If it is nil, the node has no server.
	Server *server.Config
}

// Node is the parts of one arcade process.
type Node struct {
	DB     db.DB
	Hall   *hall.Hall
	Server *server.Server

	log *slog.Logger
	// listed says that the server's Access chooses who gets in, so that privacy is no concern.
	listed atomic.Bool
	// private is what the database last said of the arcade.
	private atomic.Bool
	// databaseDown says that the database failed the last check.
	databaseDown atomic.Bool
}

// Open opens every part, or none. The server is not yet listening.
func Open(ctx context.Context, config Config) (*Node, error) {
	// A start that is refused must not upgrade the folder, which the earlier release could then not serve.
	if config.Door == Unlisted && config.Database.URL == "" && config.Database.Dir != "" && db.PrivateFolder(ctx, config.Database.Dir) {
		return nil, ErrPrivate
	}
	database, err := OpenDatabase(ctx, config)
	if err != nil {
		return nil, err
	}
	return New(ctx, database, config)
}

// OpenDatabase is the first half of Open.
func OpenDatabase(ctx context.Context, config Config) (db.DB, error) {
	if config.Database.Dir == "" && config.Database.URL == "" {
		return db.OpenMemory(ctx)
	}
	config.Database.Log = config.Log
	return db.Open(ctx, config.Database)
}

// New is the second half of Open. If it fails, it closes the database.
func New(ctx context.Context, database db.DB, config Config) (*Node, error) {
	n := &Node{DB: database, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler))}
	err := n.setDoor(config.Door)
	if err != nil {
		return nil, errors.Join(err, database.Close())
	}

	config.Hall.DB = cmp.Or(config.Hall.DB, database)
	config.Hall.Log = config.Log
	n.Hall, err = hall.New(config.Hall)
	if err != nil {
		return nil, errors.Join(err, database.Close())
	}
	if config.Server == nil {
		return n, nil
	}

	serverConfig := *config.Server
	serverConfig.Hall = n.Hall
	serverConfig.Log = config.Log
	if database.Peers() != nil {
		serverConfig.Access = n.guard(serverConfig.Access)
	}
	n.Server, err = server.New(serverConfig)
	if err != nil {
		return nil, errors.Join(err, n.Close(ctx))
	}
	return n, nil
}

// Close ends the sessions, waiting for them until ctx ends, and then closes the hall and the database.
func (n *Node) Close(ctx context.Context) (err error) {
	if n.Server != nil {
		err = n.Server.Shutdown(ctx)
	}
	n.Hall.Close()
	return errors.Join(err, n.DB.Close())
}
