package moderation

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
)

const (
	inviteLife     = 7 * 24 * time.Hour
	maxInviteLife  = 90 * 24 * time.Hour
	maxOpenInvites = fault.MaxRows

	uninviteAction = "uninvite"
)

// Invite lets one key into a private arcade. Once used, it is why that key gets in.
type Invite struct {
	// ID names the invitation to admins, and lets nobody in.
	ID       string `json:"id"`
	CodeHash string `json:"-"`
	// Name is what the newcomer is to be called, and then what they are called.
	Name        string    `json:"name,omitempty"`
	Created     time.Time `json:"created"`
	Expires     time.Time `json:"expires"`
	Used        time.Time `json:"used,omitzero"`
	Fingerprint string    `json:"fingerprint,omitempty"`
}

// InviteReader reads invitations.
type InviteReader interface {
	// Invite may return fault.ErrMissing.
	Invite(idOrHash string) (Invite, error)
	// Invites lists the open ones and then the used ones, newest first.
	Invites(now time.Time, limit int) ([]Invite, error)
	// InvitesOf lists those that a player's keys have used.
	InvitesOf(player string) ([]Invite, error)
	IsInvited(fingerprint string) (bool, error)
}

// InviteWriter writes invitations. A used one is also deleted with its key.
type InviteWriter interface {
	PutInvite(invite Invite) error
	DeleteInvite(id string) error
	DeleteExpiredInvites(now time.Time) error
}

// Invite makes an invitation. Its code is returned this once, and never stored.
// The name may be empty, and a zero life is a week.
func (a *Admin) Invite(name string, life time.Duration) (invite Invite, code string, err error) {
	if life > maxInviteLife {
		return invite, "", fault.Refuse(fault.Invalid, "An invitation lasts at most %d days.", maxInviteLife/(24*time.Hour))
	}
	now, source := a.Now(), a.Accounts.Codes
	code = codes.Grouped(source.Code(codes.SecretLength))
	invite = Invite{ID: source.Code(codes.PublicLength), CodeHash: codes.Hash(code), Created: now, Expires: now.Add(cmp.Or(life, inviteLife))}
	err = a.record(AuditEntry{Action: "invite", Target: invite.ID}, func(tx Tx, entry *AuditEntry) error {
		if name != "" {
			var named account.Player
			if err := a.Accounts.Rename(tx, &named, name); err != nil {
				return err
			}
			invite.Name, entry.Name = named.Name, named.Name
		}
		if err := tx.DeleteExpiredInvites(now); err != nil {
			return err
		}
		if open, err := openInvites(tx, now); err != nil {
			return err
		} else if len(open) >= maxOpenInvites {
			return fault.Refuse(fault.TooMany, "At most %d invitations can be open. Revoke one with admin uninvite.", maxOpenInvites)
		}
		return tx.PutInvite(invite)
	})
	return invite, code, err
}

func openInvites(r Reader, now time.Time) ([]Invite, error) {
	invites, err := r.Invites(now, maxOpenInvites)
	return slices.DeleteFunc(invites, func(i Invite) bool { return i.Fingerprint != "" }), err
}

// Invites lists the invitations that are open or used.
func (a *Admin) Invites(limit int) ([]Invite, error) {
	if err := fault.CheckRows(limit); err != nil {
		return nil, err
	}
	invites, err := a.Store.Invites(a.Now(), limit)
	return invites, a.Report(err)
}

// Uninvite revokes an invitation, given by its id or code, or all of those for
// a name or a player. A key that had used one is thrown out.
func (a *Admin) Uninvite(which string) error {
	if err := checkNote(which); err != nil {
		return err
	}
	invites, err := a.findInvites(which)
	if err == nil && len(invites) == 0 {
		err = fault.ErrMissing
	}
	if err != nil {
		return a.Report(fault.OrMissing(err, "No invitation has that id, code or name. Try admin invites."))
	}
	return a.revoke(invites)
}

// revoke deletes invitations. A player whom that shuts out loses their places in tournaments that have not started.
func (a *Admin) revoke(invites []Invite) error {
	for _, found := range invites {
		var player account.Player
		err := a.record(AuditEntry{Action: uninviteAction}, func(tx Tx, entry *AuditEntry) error {
			// It may have been used since it was found.
			invite, err := tx.Invite(found.ID)
			if err != nil {
				return fault.OrMissing(err, "That invitation has just been revoked.")
			}
			player, err = tx.PlayerByKey(invite.Fingerprint)
			if err != nil && !errors.Is(err, fault.ErrMissing) {
				return err
			}
			entry.Target, entry.Name = cmp.Or(invite.Fingerprint, invite.ID), invite.Name
			return tx.DeleteInvite(invite.ID)
		})
		if err != nil {
			return err
		}
		if player.ID != "" {
			a.Accounts.LostKey(player.ID)
		}
	}
	return nil
}

func (a *Admin) findInvites(which string) ([]Invite, error) {
	for _, idOrHash := range []string{codes.Tidy(which), codes.Hash(which)} {
		if invite, err := a.Store.Invite(idOrHash); err == nil {
			return []Invite{invite}, nil
		} else if !errors.Is(err, fault.ErrMissing) {
			return nil, err
		}
	}
	open, err := openInvites(a.Store, a.Now())
	if err != nil {
		return nil, err
	}
	open = slices.DeleteFunc(open, func(i Invite) bool { return i.Name == "" || !strings.EqualFold(i.Name, which) })
	player, err := a.findStored(which)
	if errors.Is(err, fault.ErrMissing) {
		return open, nil
	} else if err != nil {
		return nil, err
	}
	used, err := a.Store.InvitesOf(player.ID)
	return append(open, used...), err
}
