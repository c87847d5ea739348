package server

import (
	"crypto/rsa"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

const noTouchRequired = "no-touch-required"

// identity is who signed in. A guest has no fingerprint.
type identity struct {
	fingerprint string
	admin       bool
}

// plainKey is the key inside a certificate. Nothing else in one is trusted,
// since anyone can sign their own.
func plainKey(key gossh.PublicKey) gossh.PublicKey {
	if cert, ok := key.(*gossh.Certificate); ok {
		return cert.Key
	}
	return key
}

func fingerprint(key gossh.PublicKey) string {
	if key == nil {
		return ""
	}
	return gossh.FingerprintSHA256(plainKey(key))
}

// identify asks the host's lists about a fingerprint.
func (s *Server) identify(fingerprint string) (identity, error) {
	allowed, admin := true, false
	if s.access != nil {
		allowed, admin = s.access(fingerprint)
	}
	if !allowed {
		return identity{}, errPrivate
	}
	return identity{fingerprint: fingerprint, admin: admin && fingerprint != ""}, nil
}

// recheck says why someone who was let in may not stay, if the lists have changed.
func (s *Server) recheck(was identity) error {
	now, err := s.identify(was.fingerprint)
	if err == nil && was.admin && !now.admin {
		return errDemoted
	}
	return err
}

// acceptKey says whether a key would get in. The client may never sign with
// it, so nothing is remembered: a session asks the library which key did.
func (s *Server) acceptKey(ctx ssh.Context, key ssh.PublicKey) bool {
	defer connectionOf(ctx).contain()
	if public, ok := plainKey(key).(gossh.CryptoPublicKey); ok {
		if r, ok := public.CryptoPublicKey().(*rsa.PublicKey); ok && r.N.BitLen() < minRSABits {
			return false
		}
	}
	who, err := s.identify(fingerprint(key))
	if err != nil {
		connectionOf(ctx).keyRefused = true
		return false
	}
	// A player's security key may sign untouched. An admin's may not, and a
	// certificate of its own making must not excuse it.
	if !who.admin {
		ctx.Permissions().Extensions = map[string]string{noTouchRequired: ""}
	} else if cert, ok := key.(*gossh.Certificate); ok {
		_, untouched := cert.Extensions[noTouchRequired]
		return !untouched
	}
	return true
}

// sshConfig allows modern algorithms only. Guests come in by keyboard-interactive
// with no question, which clients try after their keys; allowing "none" instead
// would let everyone in before they had offered a key.
func (s *Server) sshConfig(ctx ssh.Context) *gossh.ServerConfig {
	c := connectionOf(ctx)
	return &gossh.ServerConfig{
		Config: gossh.Config{
			KeyExchanges: []string{gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519},
			Ciphers: []string{
				gossh.CipherAES128GCM, gossh.CipherAES256GCM, gossh.CipherChaCha20Poly1305,
				gossh.CipherAES256CTR, gossh.CipherAES128CTR,
			},
			MACs: []string{gossh.HMACSHA256ETM, gossh.HMACSHA512ETM},
		},
		PublicKeyAuthAlgorithms: gossh.SupportedAlgorithms().PublicKeyAuths,
		MaxAuthTries:            maxAuthTries,
		KeyboardInteractiveCallback: func(gossh.ConnMetadata, gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
			if _, err := s.identify(""); err == nil {
				return &gossh.Permissions{}, nil
			}
			why := errNeedsKey
			if c.keyRefused {
				why = errPrivate
			}
			c.report(why)
			return nil, &gossh.BannerError{Err: why, Message: why.message + "\r\n"}
		},
		AuthLogCallback: func(_ gossh.ConnMetadata, _ string, err error) {
			if err == nil {
				c.signedIn()
			}
		},
	}
}
