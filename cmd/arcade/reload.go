package main

import (
	"os"
	"strings"

	"github.com/spf13/pflag"

	"arcade.example/arcade/internal/host/keyfile"
	"arcade.example/arcade/internal/host/settings"
)

// admits is the server's Access.
func (v *service) admits(fingerprint string) (allowed, admin bool) {
	allowed, admin = v.inForce.Load().Check(fingerprint)
	return allowed && (admin || !v.listUnread.Load()), admin
}

// reload reads the settings and the key lists again, and applies those that say who gets in.
func (v *service) reload(flags *pflag.FlagSet) {
	now, err := settings.Load(flags, os.LookupEnv)
	if err != nil {
		v.log.Error("keeping the previous settings", "error", err)
		now = v.wanted
	}
	if v.applied.Private() && !now.Private() {
		v.log.Error("keeping allow-keys and roster, because a reload never opens a private arcade; to open it, start it once with --public")
		now.AllowKeys, now.Roster = v.applied.AllowKeys, v.applied.Roster
	}
	v.wanted = now
	v.reloadAccess()
	if err := v.storeAccess(); err != nil {
		v.log.Error("reload again once the database is back", "error", err)
	}
	v.node.Server.Recheck()
	if waiting := v.started.NeedRestart(now); len(waiting) > 0 {
		v.log.Warn("these settings have changed, and need a restart", "settings", strings.Join(waiting, " "))
	}
	if v.listUnread.Load() {
		v.log.Error("only admins and invited keys get in, until a reload can read the list")
		return
	}
	admins, allowed := v.access.Count()
	v.log.Info("reloaded", "admin_keys", admins, "allow_keys", allowed, "roster", v.access.Roster().Admitted(), "access", v.access.Players())
}

// reloadAccess changes to the wanted lists. If one of them would stop a start, it reads the previous ones again.
func (v *service) reloadAccess() {
	if keyPolicy(v.wanted) == keyPolicy(v.applied) {
		v.access.Reload()
	} else if access, err := keyfile.Open(keyPolicy(v.wanted), v.log); err != nil {
		v.log.Error("keeping the previous admin-keys, allow-keys, roster and guests", "error", err)
		v.access.Reload()
	} else {
		// Until the new roster is stored, a key gets in only as the player who already has it.
		access.VouchWith(v.node.Hall.Players().RosterAdmits)
		v.access, v.applied = access, v.wanted
		v.inForce.Store(access)
	}
	v.listUnread.Store(v.wanted.Private() && !v.applied.Private())
}

// storeAccess tells the data who gets in. A node with no list has no say in a private arcade's roster.
func (v *service) storeAccess() error {
	if !v.applied.Private() {
		return nil
	}
	if err := v.node.MakePrivate(); err != nil {
		return err
	}
	return v.syncRoster()
}
