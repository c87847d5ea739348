package server

import (
	"errors"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/host/keyfile"
)

const noTouchRequired = "no-touch-required"

// identity is who signed in. A guest has no fingerprint.
type identity struct {
	fingerprint string
	admin       bool
	// invited says that no list has the key.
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
		if allowed, err = s.hall.Invitations().Admits(fingerprint); err != nil {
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
		return nil // a store that is away has revoked nothing
	}
	if err == nil && was.admin && !now.admin {
		return errDemoted
	}
	return err
}

// acceptKey says whether a key would get in. The client may never sign with
// it, so nothing is remembered: a session asks the library which key did.
func (s *Server) acceptKey(ctx ssh.Context, key ssh.PublicKey) bool {
	defer connectionOf(ctx).recoverPanic()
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
