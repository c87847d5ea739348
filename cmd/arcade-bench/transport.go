//go:build linux

package main

import (
	"bufio"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net"
	"slices"
	"strings"
	"sync"

	gossh "golang.org/x/crypto/ssh"
)

// The numbers of SSH's messages (RFC 4250), and of OpenSSH's ping.
const (
	msgServiceRequest = 5
	msgServiceAccept  = 6
	msgKexInit        = 20
	msgNewKeys        = 21
	msgKexECDHInit    = 30
	msgKexECDHReply   = 31
	msgAuthRequest    = 50
	msgAuthSuccess    = 52
	msgGlobalRequest  = 80
	msgRequestFailure = 82
	msgChannelOpen    = 90
	msgChannelOpened  = 91
	msgChannelData    = 94
	msgChannelRequest = 98
	msgPing           = 192
)

// transport is just enough of an SSH client to send a ping, which x/crypto's cannot. It
// speaks only to the benchmark's own servers, so it checks no host key and never changes keys.
type transport struct {
	conn    net.Conn
	in      *bufio.Reader
	session []byte
	receive direction

	mu   sync.Mutex
	send direction
}

// direction is AES-GCM as RFC 5647 has it, or nothing before the keys are known.
type direction struct {
	aead   cipher.AEAD
	nonce  []byte
	buffer []byte
}

func (d *direction) next() {
	binary.BigEndian.PutUint64(d.nonce[4:], binary.BigEndian.Uint64(d.nonce[4:])+1)
}

// message is a packet's payload: a number, and then a struct's fields.
func message[T any](number byte, fields T) []byte {
	return append([]byte{number}, gossh.Marshal(fields)...)
}

func (t *transport) write(payload []byte) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	d := &t.send
	block := 16
	padded := 1 + len(payload)
	if d.aead == nil {
		block = 8
		padded += 4
	}
	padding := block - padded%block
	if padding < 4 {
		padding += block
	}
	packet := binary.BigEndian.AppendUint32(d.buffer[:0], uint32(1+len(payload)+padding))
	packet = append(append(append(packet, byte(padding)), payload...), make([]byte, padding)...)
	if d.aead != nil {
		length := [4]byte(packet)
		packet = d.aead.Seal(packet[:4], d.nonce, packet[4:], length[:])
		d.next()
	}
	d.buffer = packet
	_, err := t.conn.Write(packet)
	return err
}

// read returns a payload, which lasts until the next read.
func (t *transport) read() ([]byte, error) {
	d := &t.receive
	head, err := t.in.Peek(4)
	if err != nil {
		return nil, err
	}
	size := 4 + int(binary.BigEndian.Uint32(head))
	if d.aead != nil {
		size += d.aead.Overhead()
	}
	d.buffer = append(d.buffer[:0], make([]byte, size)...)
	if _, err := io.ReadFull(t.in, d.buffer); err != nil {
		return nil, err
	}
	body := d.buffer[4:]
	if d.aead != nil {
		if body, err = d.aead.Open(body[:0], d.nonce, body, d.buffer[:4]); err != nil {
			return nil, err
		}
		d.next()
	}
	return body[1 : len(body)-int(body[0])], nil
}

// exchange sends a message, and returns the fields of the next one of a number.
func (t *transport) exchange(payload []byte, answer byte) ([]byte, error) {
	if err := t.write(payload); err != nil {
		return nil, fmt.Errorf("await message %d: %w", answer, err)
	}
	for {
		reply, err := t.read()
		if err != nil {
			return nil, fmt.Errorf("await message %d: %w", answer, err)
		}
		if reply[0] == answer {
			return append([]byte{}, reply[1:]...), nil
		}
	}
}

func (t *transport) handshake() error {
	const ours = "SSH-2.0-bench"
	if _, err := io.WriteString(t.conn, ours+"\r\n"); err != nil {
		return err
	}
	theirs, err := t.in.ReadString('\n')
	if err != nil {
		return err
	}
	offer := message(msgKexInit, struct {
		Cookie                                                       [16]byte
		Kex, HostKey, Cipher, CipherBack, MAC, MACBack, Zip, ZipBack string
		Language, LanguageBack                                       string
		Guess                                                        bool
		Reserved                                                     uint32
	}{
		Kex: gossh.KeyExchangeCurve25519, HostKey: gossh.KeyAlgoED25519, Cipher: gossh.CipherAES128GCM, CipherBack: gossh.CipherAES128GCM,
		MAC: gossh.HMACSHA256, MACBack: gossh.HMACSHA256, Zip: "none", ZipBack: "none",
	})
	answer, err := t.exchange(offer, msgKexInit)
	if err != nil {
		return err
	}
	private, err := ecdh.X25519().GenerateKey(rand.Reader)
	if err != nil {
		return err
	}
	fields, err := t.exchange(message(msgKexECDHInit, struct{ Key []byte }{private.PublicKey().Bytes()}), msgKexECDHReply)
	if err != nil {
		return err
	}
	var reply struct{ HostKey, Key, Signature []byte }
	if err := gossh.Unmarshal(fields, &reply); err != nil {
		return err
	}
	public, err := ecdh.X25519().NewPublicKey(reply.Key)
	if err != nil {
		return err
	}
	shared, err := private.ECDH(public)
	if err != nil {
		return err
	}
	secret := gossh.Marshal(struct{ Number *big.Int }{new(big.Int).SetBytes(shared)})
	sum := sha256.Sum256(append(gossh.Marshal(struct {
		Ours, Theirs                             string
		Offer, Answer, HostKey, OurKey, TheirKey []byte
	}{
		ours, strings.TrimSpace(theirs),
		offer, append([]byte{msgKexInit}, answer...), reply.HostKey, private.PublicKey().Bytes(), reply.Key,
	}), secret...))
	t.session = sum[:]
	if _, err := t.exchange([]byte{msgNewKeys}, msgNewKeys); err != nil {
		return err
	}
	return errors.Join(t.send.key(secret, t.session, 'A', 'C'), t.receive.key(secret, t.session, 'B', 'D'))
}

func (d *direction) key(secret, session []byte, nonceLetter, keyLetter byte) error {
	derive := func(letter byte) []byte {
		sum := sha256.Sum256(slices.Concat(secret, session, []byte{letter}, session))
		return sum[:]
	}
	block, err := aes.NewCipher(derive(keyLetter)[:16])
	if err != nil {
		return err
	}
	d.nonce = derive(nonceLetter)[:12]
	d.aead, err = cipher.NewGCM(block)
	return err
}

func (t *transport) signIn(key gossh.Signer) error {
	if _, err := t.exchange(message(msgServiceRequest, struct{ Name string }{"ssh-userauth"}), msgServiceAccept); err != nil {
		return err
	}
	request := message(msgAuthRequest, struct {
		User, Service, Method string
		Signed                bool
		Algorithm             string
		Key                   []byte
	}{"bench", "ssh-connection", "publickey", true, gossh.KeyAlgoED25519, key.PublicKey().Marshal()})
	signature, err := key.Sign(rand.Reader, append(gossh.Marshal(struct{ Session []byte }{t.session}), request...))
	if err != nil {
		return err
	}
	_, err = t.exchange(append(request, gossh.Marshal(struct{ Signature []byte }{gossh.Marshal(signature)})...), msgAuthSuccess)
	return err
}
