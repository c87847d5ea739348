package server

import (
	"errors"
	"strings"

	"arcade.example/arcade/internal/hall/codes"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/host/keyfile"
)

const noTouchRequired = "no-touch-required"

// identity is who signed in. A guest has no fingerprint.
type identity struct {
	fingerprint string
	admin       bool
	// invited says that the key is let in by an invitation, and by no list.
	invited bool
}

func fingerprint(key gossh.PublicKey) string {
	if key == nil {
		return ""
	}
	return keyfile.Fingerprint(key)
}

// identify asks the host's lists, and then the invitations, about a fingerprint.
func (s *Server) identify(fingerprint string) (identity, error) {
	allowed, admin := true, false
	if s.access != nil {
		allowed, admin = s.access(fingerprint)
	}
	invited := !allowed && fingerprint != ""
	if invited {
		var err error
		allowed, err = s.hall.Invitations().Admits(fingerprint)
		if err != nil {
			return identity{}, err
		}
	}
	if !allowed {
		return identity{}, errPrivate
	}
	return identity{fingerprint: fingerprint, admin: admin && fingerprint != "" && !invited, invited: invited}, nil
}

// recheck says why someone who was let in may not stay, if the lists have changed.
func (s *Server) recheck(was identity) error {
	now, err := s.identify(was.fingerprint)
	if was.invited && !errors.Is(err, errPrivate) {
		return nil // a database that cannot be read has revoked nothing
	}
	if err == nil && was.admin && !now.admin {
		return errDemoted
	}
	return err
}

// acceptKey says whether a key would get in. The client may never sign with
// it, so nothing is remembered: a session asks the library which key did.
func (s *Server) acceptKey(ctx ssh.Context, key ssh.PublicKey) bool {
	c := connectionOf(ctx)
	defer c.recoverPanic()
	c.budget.Charge(priceOf(len(key.Marshal()), keyBytePrice))
	if err := keyfile.CheckStrength(key); err != nil {
		signInOf(ctx).refuseKey(weakKey(err), fingerprint(key))
		return false
	}
	who, err := s.identify(fingerprint(key))
	if errors.Is(err, errPrivate) {
		err = s.checkInvitation(ctx)
	}
	if err != nil {
		signInOf(ctx).refuseKey(keyRefusal(err), fingerprint(key))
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
	in := signInOf(ctx)
	signer := fingerprint(key)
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
