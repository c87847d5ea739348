package server

import (
	gossh "golang.org/x/crypto/ssh"
)

// probe sends a keep-alive, unless the last is still unanswered. Its answer may
// be queued behind other input, so only a client that has sent nothing is dead.
func (c *connection) probe(peer gossh.Conn) {
	heard := c.tcp.heard.Swap(false)
	c.mu.Lock()
	unanswered := c.probing
	c.probing = true
	if !c.closing {
		c.keepAlive.Reset(c.server.limits.KeepAlive)
	}
	c.mu.Unlock()
	if unanswered {
		if !heard {
			c.hangUp(errDeadPeer)
		}
		return
	}
	// Any answer will do, and an error means that the connection is closing.
	_, _, _ = peer.SendRequest("keepalive@openssh.com", true, nil)
	c.mu.Lock()
	c.probing = false
	c.mu.Unlock()
}
