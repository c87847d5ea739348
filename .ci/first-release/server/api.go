package server

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/hall"
)

type Config struct {
	Hall           *hall.Hall
	HostKeys       []ssh.Signer
	Log            *slog.Logger
	Limits         Limits
	Access         func(fingerprint string) (allowed bool, admin bool)
	TrustedProxies []netip.Prefix
	Refused        func(cause string)
}

func DefaultLimits() Limits { panic(0) }

type Limits struct {
	MaxSessions   int
	MaxPerAddress int
	MaxPerKey     int
	Idle          time.Duration
	Greeting      time.Duration
	Handshake     time.Duration
	NoSession     time.Duration
	KeepAlive     time.Duration
	Write         time.Duration
	Backlog       time.Duration
}

func New(config Config) (*Server, error) { panic(0) }

type Server struct {
	_ func() // unexported fields, not comparable
}

func (*Server) Serve(listener net.Listener) error  { panic(0) }
func (*Server) Shutdown(ctx context.Context) error { panic(0) }
func (*Server) Sessions() int                      { panic(0) }
func (*Server) Recheck()                           { panic(0) }
