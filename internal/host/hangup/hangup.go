// Package hangup catches SIGHUP from the start of the process, so that an early
// reload does not kill the server.
//
// Go initialises a package once its imports are ready, in order of import path.
// This one therefore runs straight after os/signal, before the libraries that
// take most of the time to main. It must import nothing else.
package hangup

import (
	"os"
	"os/signal"
	"syscall"
)

var signals = catch()

func catch() chan os.Signal {
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	return caught
}

// Signals delivers each SIGHUP, including one that came before main.
func Signals() <-chan os.Signal { return signals }

// Release lets SIGHUP end the process again, as it should when a terminal closes.
func Release() { signal.Stop(signals) }
