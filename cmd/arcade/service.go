package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/hostkeys"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/host/keyfile"
	"arcade.example/arcade/internal/host/metrics"
	"arcade.example/arcade/internal/host/node"
	"arcade.example/arcade/internal/host/settings"
	"arcade.example/arcade/server"
)

// service is what arcade serve runs: a node with its ports, key lists and metrics.
type service struct {
	log         *slog.Logger
	metrics     *metrics.Metrics
	hostKey     ssh.Signer
	node        *node.Node
	sshPort     net.Listener
	metricsPort net.Listener // nil unless asked for
	target      string

	// started is the settings at the start, and wanted the last that could be read.
	// applied is those that access was made from.
	started, wanted, applied settings.Settings
	access                   *keyfile.Access
	// inForce is access, for the goroutines of connections.
	inForce atomic.Pointer[keyfile.Access]
	// listUnread says that a public arcade's settings now name a list, which cannot be read.
	listUnread atomic.Bool

	// closers undo open and start, last first.
	closers []func() error
}

// open does everything that can stop a start, leaving the disk until last.
func (v *service) open(ctx context.Context, s settings.Settings, door node.Door) (err error) {
	v.started, v.wanted, v.applied = s, s, s
	catalog := games.Catalog()
	v.metrics = metrics.New(version(), catalog)
	if v.access, err = keyfile.Open(keyPolicy(s), v.log); err != nil {
		return err
	}
	v.inForce.Store(v.access)
	if err := v.openPorts(s); err != nil {
		return err
	}
	if v.hostKey, err = loadHostKey(s); err != nil {
		return err
	}
	config := node.Config{
		Door:     door,
		Games:    catalog,
		Log:      v.log,
		Database: db.Options{Dir: s.Data, URL: s.Database, OnCommit: v.metrics.Committed},
		Hall: func(c *hall.Config) {
			c.Name, c.MOTD, c.Address, c.Chat = s.Name, s.MOTD, v.target, s.ChatMode()
			c.Zone, c.KeepBotMatches = s.Zone, s.KeepBotMatches
			c.OnMove, c.OnMatch = v.metrics.Moved, v.metrics.Match
		},
		Server: func(c *server.Config) {
			c.HostKeys, c.Access, c.Refused = []ssh.Signer{v.hostKey}, v.admits, v.metrics.Refused
			c.Limits, c.TrustedProxies = s.Limits, s.TrustedProxies
		},
	}
	// An upgrade replaces the database's file, and root may be the one who tries it.
	err = asFolderOwner(s.Data, func() (err error) {
		if v.node, err = node.Open(ctx, config); err == nil {
			v.onClose(func() error { return v.node.Close(context.Background()) })
		}
		return err
	})
	if errors.Is(err, node.ErrPrivate) {
		return errStaysPrivate()
	} else if err != nil {
		return err
	}
	return v.syncRoster()
}

func (v *service) openPorts(s settings.Settings) (err error) {
	if v.sshPort, err = listen("listen", s.Listen); err != nil {
		return err
	}
	v.onClose(v.sshPort.Close)
	v.target = node.SSHTarget(s.PublicAddress, v.sshPort.Addr())
	if s.Metrics == "" {
		return nil
	}
	if v.metricsPort, err = listen("metrics", s.Metrics); err != nil {
		return err
	}
	v.onClose(v.metricsPort.Close)
	return nil
}

func loadHostKey(s settings.Settings) (ssh.Signer, error) {
	// With PostgreSQL, the folder may be a read-only mount of the shared host key.
	if _, _, noKey := hostkeys.Read(s.Data); s.Database == "" || noKey != nil {
		if err := prepareData(s.Data); err != nil {
			return nil, err
		}
	}
	return hostkeys.Load(s.Data)
}

// start serves in the background. The channel gets the error of a port that fails.
func (v *service) start() <-chan error {
	failed := make(chan error, 2)
	running, stopping := context.WithCancel(context.Background())
	if v.metricsPort != nil {
		v.metrics.WatchSessions(v.node.Server.Sessions)
		v.metrics.WatchDatabase(v.node.DB.Size)
		web := v.metrics.Server(func(ctx context.Context) error {
			return errors.Join(running.Err(), v.node.Ready(ctx))
		})
		web.ErrorLog = slog.NewLogLogger(v.log.Handler(), slog.LevelDebug)
		v.onClose(web.Close)
		go func() { failed <- web.Serve(v.metricsPort) }()
	}
	// The sessions end first, while /readyz still answers to say so.
	v.onClose(func() error {
		stopping()
		return v.node.Server.Shutdown(context.Background())
	})
	go func() { failed <- v.node.Serve(v.sshPort) }()
	return failed
}

func (v *service) banner(name string) string {
	text := fmt.Sprintf("%s is open on %s\n\n    ssh %s\n\nAccess:   %s\nAdmins:   %s\nHost key: %s\n",
		name, v.sshPort.Addr(), v.target, v.access.Players(), v.access.Admins(), ssh.FingerprintSHA256(v.hostKey.PublicKey()))
	if v.metricsPort != nil {
		text += fmt.Sprintf("Metrics:  http://%s/metrics\n", v.metricsPort.Addr())
	}
	return text
}

func (v *service) onClose(closer func() error) { v.closers = append(v.closers, closer) }

// closeWithin may give up without harm: every move that was shown is already durable.
func (v *service) closeWithin(limit time.Duration) {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		for _, closer := range slices.Backward(v.closers) {
			if err := closer(); err != nil && !errors.Is(err, net.ErrClosed) {
				v.log.Warn("stopping", "error", err)
			}
		}
	}()
	select {
	case <-closed:
	case <-time.After(limit):
		v.log.Warn("stopped without waiting for the last connections and the database")
	}
}
