package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"time"

	"golang.org/x/crypto/ssh"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/hostkeys"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/keyfile"
	"arcade.example/arcade/internal/metrics"
	"arcade.example/arcade/internal/settings"
	"arcade.example/arcade/internal/store"
	"arcade.example/arcade/server"
)

// node is the parts of one running server, wired together.
type node struct {
	log         *slog.Logger
	metrics     *metrics.Metrics
	access      *keyfile.Access
	hostKey     ssh.Signer
	store       *store.Store
	server      *server.Server
	sshPort     net.Listener
	metricsPort net.Listener // nil unless asked for
	target      string

	// closers undo open and start, last first.
	closers []func() error
}

// open does everything that can stop a start, leaving the disk until last.
func (n *node) open(ctx context.Context, s settings.Settings) (err error) {
	n.metrics = metrics.New(version())
	if n.access, err = keyfile.Open(keyfile.Policy{AdminKeys: s.AdminKeys, AllowKeys: s.AllowKeys, Guests: s.Guests}, n.log); err != nil {
		return err
	}
	if err := n.openPorts(s); err != nil {
		return err
	}
	if err := n.openData(ctx, s); err != nil {
		return err
	}
	arcade, err := hall.New(hall.Config{
		Games: games.Catalog(),
		Store: n.store, Peers: n.store.Peers(), Name: s.Name, MOTD: s.MOTD, Address: n.target,
		Log: n.log, OnMove: n.metrics.Moved, OnMatch: n.metrics.Match,
	})
	if err != nil {
		return err
	}
	n.onClose(func() error { arcade.Close(); return nil })
	n.server, err = server.New(server.Config{
		Hall: arcade, HostKeys: []ssh.Signer{n.hostKey}, Log: n.log, Limits: s.Limits,
		Access: n.access.Check, TrustedProxies: s.TrustedProxies, Refused: n.metrics.Refused,
	})
	return err
}

func (n *node) openPorts(s settings.Settings) (err error) {
	if n.sshPort, err = listen("listen", s.Listen); err != nil {
		return err
	}
	n.onClose(n.sshPort.Close)
	n.target = sshTarget(s, n.sshPort.Addr())
	if s.Metrics == "" {
		return nil
	}
	if n.metricsPort, err = listen("metrics", s.Metrics); err != nil {
		return err
	}
	n.onClose(n.metricsPort.Close)
	return nil
}

func (n *node) openData(ctx context.Context, s settings.Settings) (err error) {
	// With PostgreSQL, the folder may be a read-only mount of the shared host key.
	if _, _, noKey := hostkeys.Read(s.Data); s.Database == "" || noKey != nil {
		if err := prepareData(s.Data); err != nil {
			return err
		}
	}
	if n.hostKey, err = hostkeys.Load(s.Data); err != nil {
		return err
	}
	if n.store, err = store.Open(ctx, games.Catalog(), store.Options{Dir: s.Data, URL: s.Database, Log: n.log, OnCommit: n.metrics.Committed}); err != nil {
		return err
	}
	n.onClose(n.store.Close)
	return nil
}

// start serves in the background. The channel gets the error of a port that fails.
func (n *node) start() <-chan error {
	failed := make(chan error, 2)
	running, stopping := context.WithCancel(context.Background())
	if n.metricsPort != nil {
		n.metrics.WatchSessions(n.server.Sessions)
		web := n.metrics.Server(func(ctx context.Context) error {
			return errors.Join(running.Err(), n.store.Ping(ctx))
		})
		web.ErrorLog = slog.NewLogLogger(n.log.Handler(), slog.LevelDebug)
		n.onClose(web.Close)
		go func() { failed <- web.Serve(n.metricsPort) }()
	}
	n.onClose(func() error {
		stopping()
		return n.server.Shutdown(context.Background())
	})
	go func() { failed <- n.server.Serve(n.sshPort) }()
	return failed
}

func (n *node) banner(name string) string {
	text := fmt.Sprintf("%s is open on %s\n\n    ssh %s\n\nAccess:   %s\nAdmins:   %s\nHost key: %s\n",
		name, n.sshPort.Addr(), n.target, n.access.Players(), n.access.Admins(), ssh.FingerprintSHA256(n.hostKey.PublicKey()))
	if n.metricsPort != nil {
		text += fmt.Sprintf("Metrics:  http://%s/metrics\n", n.metricsPort.Addr())
	}
	return text
}

func (n *node) reload() {
	n.access.Reload()
	n.server.Recheck()
	admins, allowed := n.access.Count()
	n.log.Info("reloaded", "admin_keys", admins, "allow_keys", allowed)
}

func (n *node) onClose(closer func() error) { n.closers = append(n.closers, closer) }

// closeWithin may give up without harm: every move that was shown is already durable.
func (n *node) closeWithin(limit time.Duration) {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		for _, closer := range slices.Backward(n.closers) {
			if err := closer(); err != nil && !errors.Is(err, net.ErrClosed) {
				n.log.Warn("stopping", "error", err)
			}
		}
	}()
	select {
	case <-closed:
	case <-time.After(limit):
		n.log.Warn("stopped without waiting for the last connections and the database")
	}
}
