package server

import (
	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// sshConfig allows sound algorithms only; the NIST curves and the plain MAC are
// for libraries that have nothing newer. Guests come in by keyboard-interactive
// with no question, which clients try after their keys; allowing "none" instead
// would let everyone in before they had offered a key.
func (s *Server) sshConfig(ctx ssh.Context) *gossh.ServerConfig {
	in := newSignIn(ctx)
	config := &gossh.ServerConfig{
		Config: gossh.Config{
			KeyExchanges: []string{
				gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519,
				gossh.KeyExchangeECDHP256, gossh.KeyExchangeECDHP384, gossh.KeyExchangeECDHP521,
			},
			Ciphers: []string{
				gossh.CipherAES128GCM, gossh.CipherAES256GCM, gossh.CipherChaCha20Poly1305,
				gossh.CipherAES256CTR, gossh.CipherAES128CTR,
			},
			MACs: []string{gossh.HMACSHA256ETM, gossh.HMACSHA512ETM, gossh.HMACSHA256},
		},
		PublicKeyAuthAlgorithms: gossh.SupportedAlgorithms().PublicKeyAuths,
		MaxAuthTries:            maxAuthTries,
		PreAuthConnCallback:     func(client gossh.ServerPreAuthConn) { in.client = client },
		KeyboardInteractiveCallback: func(gossh.ConnMetadata, gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
			if _, err := s.identify(""); err != nil {
				return nil, in.refuseGuest()
			}
			return &gossh.Permissions{}, nil
		},
		VerifiedPublicKeyCallback: func(client gossh.ConnMetadata, key gossh.PublicKey, granted *gossh.Permissions, _ string) (*gossh.Permissions, error) {
			return granted, s.keySigned(ctx, client.User(), key)
		},
		AuthLogCallback: func(_ gossh.ConnMetadata, method string, err error) { in.attempted(method, err) },
	}
	if s.jschKey != nil {
		config.AddHostKey(onlyForJSch{s.jschKey, &connectionOf(ctx).tcp.preamble})
	}
	return config
}
