package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"syscall"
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
