package server

import (
	"encoding/binary"
	"errors"
	"io"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const (
	// A script's next connection can arrive before its last is seen to close.
	admitRetryDelay = 100 * time.Millisecond
	// rejectTime is how long a refused client has to read the reason.
	rejectTime = time.Second
)

// reject tells a client why it is refused, for the cost of no cryptography:
// SSH allows a disconnect message before the key exchange, and clients show it.
// It returns nil if a place came free after all.
func (s *Server) reject(c *connection, err error) error {
	mayWait := false
	select {
	case s.rejecting <- struct{}{}:
		defer func() { <-s.rejecting }()
		mayWait = true
	default:
	}
	if mayWait && errors.Is(err, errPerAddress) {
		time.Sleep(admitRetryDelay)
		if err = s.admit(c); err == nil {
			return nil
		}
	}
	why, _ := asRefusal(err)
	c.report(why)
	raw := c.tcp.Conn
	_ = raw.SetDeadline(time.Now().Add(rejectTime))
	_, _ = raw.Write(disconnectMessage(why.message))
	if mayWait {
		// Closing with its greeting unread would reset the connection under the client.
		_, _ = io.CopyN(io.Discard, raw, 16<<10)
	}
	return err
}

// disconnectMessage is our greeting and an unencrypted SSH_MSG_DISCONNECT (RFC 4253, 6 and 11.1).
func disconnectMessage(text string) []byte {
	const byApplication, block, minPadding = 11, 8, 4
	payload := gossh.Marshal(struct {
		Reason   uint32 `sshtype:"1"`
		Text     string
		Language string
	}{Reason: byApplication, Text: text})
	padding := minPadding + (block-(4+1+len(payload)+minPadding)%block)%block
	out := []byte("SSH-2.0-" + version + "\r\n")
	out = binary.BigEndian.AppendUint32(out, uint32(1+len(payload)+padding))
	out = append(append(out, byte(padding)), payload...)
	return append(out, make([]byte, padding)...)
}
