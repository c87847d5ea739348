package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"syscall"

	"arcade.example/arcade/internal/settings"
)

// listen opens the address that a flag names, or says what to do instead.
func listen(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err == nil {
		return listener, nil
	}
	remedy := "choose a free port on an address of this machine with"
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		remedy = "stop the program that has the port, or choose another with"
	case errors.Is(err, fs.ErrPermission):
		remedy = "a port below 1024 needs CAP_NET_BIND_SERVICE; grant that, or choose a higher one with"
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	}
	return nil, fmt.Errorf("cannot listen on %s: %w; %s --%s", address, err, remedy, flag)
}

// sshTarget is what follows "ssh" in the command that reaches this arcade.
func sshTarget(s settings.Settings, bound net.Addr) string {
	host, port, err := net.SplitHostPort(s.PublicAddress)
	if err != nil { // there is no public address
		host, port, _ = net.SplitHostPort(bound.String())
		if net.ParseIP(host).IsUnspecified() {
			host = "localhost"
		}
	}
	if port == "22" {
		return host
	}
	return fmt.Sprintf("%s -p %s", host, port)
}
