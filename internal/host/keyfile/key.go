package keyfile

import (
	"crypto/rsa"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

const minRSABits = 2048

// unusableError is about a whole key that can never sign in.
type unusableError string

func (e unusableError) Error() string { return string(e) }

// Fingerprint names a key as ssh-keygen -l does.
func Fingerprint(key ssh.PublicKey) string { return ssh.FingerprintSHA256(plainKey(key)) }

// CheckStrength refuses a key that is too short to trust.
func CheckStrength(key ssh.PublicKey) error {
	if public, ok := plainKey(key).(ssh.CryptoPublicKey); ok {
		if short, ok := public.CryptoPublicKey().(*rsa.PublicKey); ok && short.N.BitLen() < minRSABits {
			return unusableError(fmt.Sprintf("the RSA key %s has %d bits, and the arcade needs %d or more",
				Fingerprint(key), short.N.BitLen(), minRSABits))
		}
	}
	return nil
}

// plainKey is the key inside a certificate. Nothing else in one is trusted,
// since anyone can sign their own.
func plainKey(key ssh.PublicKey) ssh.PublicKey {
	if certificate, ok := key.(*ssh.Certificate); ok {
		return certificate.Key
	}
	return key
}

// isKnownType reports whether keys of a type, or certificates for them, can sign in.
func isKnownType(keyType string) bool {
	base := func(name string) string {
		name, _, _ = strings.Cut(name, "@")
		return strings.TrimSuffix(name, "-cert-v01")
	}
	known := append(ssh.SupportedAlgorithms().PublicKeyAuths, ssh.KeyAlgoRSA)
	return slices.ContainsFunc(known, func(name string) bool { return base(name) == base(keyType) })
}
