package node

import (
	"fmt"
	"net"
)

// SSHTarget is what follows "ssh" in the command that reaches an arcade.
// publicAddress is HOST:PORT, or empty to go by the address that is bound.
func SSHTarget(publicAddress string, bound net.Addr) string {
	host, port, err := net.SplitHostPort(publicAddress)
	if err != nil {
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
