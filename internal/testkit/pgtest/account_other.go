//go:build !unix

package pgtest

import "os/exec"

// The cluster is stopped by signals, which only Unix has.
const supported = false

type account struct{}

func unprivileged() (account, error) { return account{}, nil }

func (account) own(...string) error { return nil }

func (account) run(*exec.Cmd) {}
