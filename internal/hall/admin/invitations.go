package admin

import (
	"cmp"
	"net/netip"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/text/names"
)

const noInvite = "That invitation is wrong, used or expired. Ask this arcade's host for a new one, or to add your public key."

// Invitations is the newcomer's side of an Invite. It is safe for concurrent use.
type Invitations struct {
	*account.Env
	service *Service
	guesses *codes.Guesses
}

// Admits says that a key has used an invitation. It asks the store, so every node knows at once.
func (i Invitations) Admits(fingerprint string) (bool, error) {
	invited, err := isInvited(i.DB, fingerprint)
	return invited, i.Report(err)
}

// Check refuses a code that would let nobody in, and changes nothing. Keys are
// free, so wrong codes are counted for the address.
func (i Invitations) Check(code string, address netip.Addr) error {
	err := i.guesses.Try("", presence.NetworkOf(address), i.Now(), func() error {
		_, err := i.open(i.DB, code)
		return err
	})
	return i.Report(fault.OrMissing(err, noInvite))
}

func (i Invitations) open(r db.Reader, code string) (Invite, error) {
	invite, err := readInvite(r, codes.Hash(code))
	if err == nil && (invite.Fingerprint != "" || !i.Now().Before(invite.Expires)) {
		err = fault.ErrMissing
	}
	return invite, err
}

// Accept uses up a code that has passed Check, for a key that has signed, and stores the key's player.
func (i Invitations) Accept(code, fingerprint string, address netip.Addr) error {
	var player account.Player
	var keys []account.Key
	err := i.DB.Update(func(tx *db.Tx) error {
		// Two connections of one key may both have come this far.
		if invited, err := isInvited(tx, fingerprint); err != nil || invited {
			return err
		}
		invite, err := i.open(tx, code)
		if err != nil {
			return err
		}
		if player, err = account.Find(tx, fingerprint); err != nil {
			return err
		}
		if err := cmp.Or(player.CheckUnlisted(), i.service.Check(player.ID, address, false)); err != nil {
			return err
		}
		keys, err = i.Registry().Change(tx, &player, fingerprint, func(tx *db.Tx, p *account.Player) error { return i.name(tx, p, invite.Name) })
		if err != nil {
			return err
		}
		invite.Name, invite.Used, invite.Fingerprint = "", i.Now(), fingerprint
		return putInvite(tx, invite)
	})
	if err == nil && keys != nil {
		i.Registry().TellKeys(keys)
		// The key is in, even if a table shows its old name for a while.
		_ = i.Report(i.Registry().Renamed(player.ID))
	}
	return i.Report(fault.OrMissing(err, noInvite))
}

// name gives a player the invitation's name, unless they have chosen one or it has been taken since.
func (i Invitations) name(tx *db.Tx, player *account.Player, name string) error {
	if name == "" || !names.Suggested(player.Name) {
		return nil
	}
	if err := i.Registry().Rename(tx, player, name); fault.CodeOf(err) == "" {
		return err
	}
	return nil
}

// Hooks has an export show the invitations that let a player's keys in.
func Hooks() account.Hooks { return hooks{} }

type hooks struct{ account.NoHooks }

// Clear has nothing to do: an invitation belongs to a key, and goes with it.
func (hooks) Clear(*db.Tx, account.Player) (more bool, err error) { return false, nil }

func (hooks) Export(r db.Reader, player string) ([]account.Section, error) {
	invites, err := invitesOf(r, player)
	if len(invites) == 0 {
		return nil, err
	}
	return []account.Section{account.List("invites", invites)}, nil
}
