package hostkeys

import (
	"golang.org/x/crypto/ssh"
)

const FileName = "ssh_host_ed25519_key"

func Load(dir string) (ssh.Signer, error)         { panic(0) }
func Parse(file []byte) (ssh.Signer, error)       { panic(0) }
func Read(dir string) ([]byte, ssh.Signer, error) { panic(0) }
func Replace(dir string, file []byte) error       { panic(0) }
