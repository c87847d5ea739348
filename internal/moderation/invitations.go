package moderation

import (
	"cmp"
	"net/netip"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/text/names"
)

const noInvite = "That invitation is wrong, used or expired. Ask this arcade's host for a new one, or to add your public key."

// Invitations is the newcomer's side of an Invite. It is safe for concurrent use.
type Invitations struct {
	Enforcer *Enforcer
	Accounts *account.Registry
	Update   func(change func(Tx) error) error
	Guesses  *codes.Guesses
	Report   func(error) error
}

// Admits says that a key has used an invitation. It asks the store, so every node knows at once.
func (i *Invitations) Admits(fingerprint string) (bool, error) {
	invited, err := i.Enforcer.Store.IsInvited(fingerprint)
	return invited, i.Report(err)
}

// Check refuses a code that would let nobody in, and changes nothing. Keys are
// free, so wrong codes are counted for the address.
func (i *Invitations) Check(code string, address netip.Addr) error {
	err := i.Guesses.Try("", presence.NetworkOf(address), i.Enforcer.Now(), func() error {
		_, err := i.open(i.Enforcer.Store, code)
		return err
	})
	return i.Report(fault.OrMissing(err, noInvite))
}

func (i *Invitations) open(r Reader, code string) (Invite, error) {
	invite, err := r.Invite(codes.Hash(code))
	if err == nil && (invite.Fingerprint != "" || !i.Enforcer.Now().Before(invite.Expires)) {
		err = fault.ErrMissing
	}
	return invite, err
}

// Accept uses up a code that has passed Check, for a key that has signed, and stores the key's player.
func (i *Invitations) Accept(code, fingerprint string, address netip.Addr) error {
	var player account.Player
	var keys []account.Key
	err := i.Update(func(tx Tx) error {
		// Two connections of one key may both have come this far.
		if invited, err := tx.IsInvited(fingerprint); err != nil || invited {
			return err
		}
		invite, err := i.open(tx, code)
		if err != nil {
			return err
		}
		if player, err = account.Find(tx, fingerprint); err != nil {
			return err
		}
		if err := cmp.Or(player.CheckUnlisted(), i.Enforcer.Check(player.ID, address, false)); err != nil {
			return err
		}
		keys, err = i.Accounts.Change(tx, &player, fingerprint, func(tx account.Tx, p *account.Player) error { return i.name(tx, p, invite.Name) })
		if err != nil {
			return err
		}
		invite.Name, invite.Used, invite.Fingerprint = "", i.Enforcer.Now(), fingerprint
		return tx.PutInvite(invite)
	})
	if err == nil && keys != nil {
		i.Accounts.TellKeys(keys)
		// The key is in, even if a table shows its old name for a while.
		_ = i.Report(i.Accounts.Renamed(player.ID))
	}
	return i.Report(fault.OrMissing(err, noInvite))
}

// name gives a player the invitation's name, unless they have chosen one or it has been taken since.
func (i *Invitations) name(tx account.Tx, player *account.Player, name string) error {
	if name == "" || !names.Suggested(player.Name) {
		return nil
	}
	if err := i.Accounts.Rename(tx, player, name); fault.CodeOf(err) == "" {
		return err
	}
	return nil
}
