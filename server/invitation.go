package server

import (
	"strings"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/hall/codes"
)

// An invitation's code arrives as the SSH user name, which is never logged.

// invitation is the last code that a connection offered. An agent tries each of
// its keys with the same one, which counts as one guess.
type invitation struct {
	code    string
	refused error
}

// invitationCode returns the code that a user name is, or "".
func invitationCode(user string) string {
	code := codes.Tidy(user)
	// Without its hyphens, many a login name would pass for a code.
	if len(code) != codes.SecretLength || !strings.EqualFold(user, codes.Grouped(code)) {
		return ""
	}
	return code
}

// checkInvitation says why the user name does not let in a key that no list has.
func (s *Server) checkInvitation(ctx ssh.Context) error {
	code := invitationCode(ctx.User())
	if code == "" {
		return errPrivate
	}
	in := signInOf(ctx)
	if in.invitation.code != code {
		in.invitation = invitation{code, s.hall.Invitations().Check(code, connectionOf(ctx).address)}
	}
	return in.invitation.refused
}

// keySigned uses up the invitation of a key that acceptKey passed because of one.
// It grants nothing itself: each session asks identify again.
func (s *Server) keySigned(ctx ssh.Context, user string, key gossh.PublicKey) error {
	defer connectionOf(ctx).recoverPanic()
	in, signer := signInOf(ctx), fingerprint(key)
	if code := invitationCode(user); code == "" || code != in.invitation.code || in.invitation.refused != nil {
		return nil
	}
	if _, err := s.identify(signer); err == nil {
		return nil
	}
	c := connectionOf(ctx)
	if refused := s.hall.Invitations().Accept(in.invitation.code, signer, c.address); refused != nil {
		in.refuseKey(keyRefusal(refused), signer)
		return ssh.ErrPermissionDenied
	}
	s.reporter.log.Info("an invitation was used", "key", signer, "address", c.address)
	return nil
}

// keyRefusal words what the lists or an invitation have against a key.
func keyRefusal(err error) refusal {
	why, _ := asRefusal(err)
	return refusal{errPrivate.cause, why.message}
}
