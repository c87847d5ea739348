// Package hostkeys keeps the key by which players recognise a server.
package hostkeys

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
)

// FileName is the key's file in its folder. It is in OpenSSH's format.
const FileName = "ssh_host_ed25519_key"

// Load returns the host key in dir, and makes one if there is none. A damaged
// key is an error: a new one would look like an attack to every player.
func Load(dir string) (ssh.Signer, error) {
	_, signer, err := Read(dir)
	if errors.Is(err, fs.ErrNotExist) {
		if err := create(dir); err != nil {
			return nil, fmt.Errorf("cannot create a host key: %w", err)
		}
		_, signer, err = Read(dir)
	}
	return signer, err
}

// Read returns the key file in dir and the key that it holds. If there is no
// file, the error is fs.ErrNotExist.
func Read(dir string) ([]byte, ssh.Signer, error) {
	path := filepath.Join(dir, FileName)
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the host key: %w", err)
	}
	signer, err := Parse(file)
	if err != nil {
		return nil, nil, fmt.Errorf("host key %s is damaged (%w); restore it from a backup, "+
			"or delete it to get a new one, which every player's client will warn about", path, err)
	}
	return file, signer, nil
}

// Parse returns the key in a key file, having checked that it can sign.
func Parse(file []byte) (ssh.Signer, error) {
	signer, err := ssh.ParsePrivateKey(file)
	if err != nil {
		return nil, err
	}
	if kind := signer.PublicKey().Type(); kind != ssh.KeyAlgoED25519 {
		return nil, fmt.Errorf("it is %s, not ed25519", kind)
	}
	// The format has no checksum, so a flipped bit still parses.
	probe := []byte(FileName)
	signature, err := signer.Sign(nil, probe)
	if err != nil || signer.PublicKey().Verify(probe, signature) != nil {
		return nil, errors.New("its private and public halves do not match")
	}
	return signer, nil
}

// Replace makes file the host key in dir, whatever was there.
func Replace(dir string, file []byte) error {
	if _, err := Parse(file); err != nil {
		return fmt.Errorf("not a host key: %w", err)
	}
	return write(dir, file, os.Rename)
}

func create(dir string) error {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := ssh.MarshalPrivateKey(private, "arcade host key")
	if err != nil {
		return err
	}
	return write(dir, pem.EncodeToMemory(block), keepFirst)
}

// keepFirst lets servers that start together agree on one key: unlike a rename,
// a link never replaces a file.
func keepFirst(draft, path string) error {
	if err := os.Link(draft, path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft, path) // this file system has no links
}

// write publishes a whole, synced file of mode 0600, or nothing.
func write(dir string, file []byte, publish func(draft, path string) error) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, FileName+".*.tmp")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(file)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := publish(draft.Name(), filepath.Join(dir, FileName)); err != nil {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	_ = folder.Sync() // not every system can sync a folder
	return folder.Close()
}
