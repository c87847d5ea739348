package hall

import (
	"net/netip"
	"slices"
	"time"
)

// Bans lists the bans in force.
func (a *Admin) Bans() ([]Ban, error) {
	h := a.visit.hall
	bans, err := h.store.Bans()
	return slices.DeleteFunc(append([]Ban{}, bans...), func(b Ban) bool { return !b.holds(h.now()) }), h.safe(err)
}

// Ban throws a player out and keeps all their keys out. A zero length never ends.
func (a *Admin) Ban(who, reason string, length time.Duration) error {
	ban, entry, err := a.newBan(BanPlayer, "ban", reason, length)
	if err != nil {
		return err
	}
	me := a.visit.owner().player
	return a.editPlayer(who, entry, func(tx Tx, player *Player) error {
		if player.ID == me || me == "" && player.Name == a.visit.player.Name {
			return refuse(Forbidden, "You cannot ban yourself.")
		}
		ban.Target, ban.Name = player.ID, player.Name
		return tx.PutBan(ban)
	})
}

// Unban lets a player back in.
func (a *Admin) Unban(who string) error {
	return a.editPlayer(who, AuditEntry{Action: "unban"}, func(tx Tx, player *Player) error {
		return lift(tx, BanPlayer, player.ID)
	})
}

// BanAddress keeps out everyone but admins from an address (for IPv6, its /64)
// or a range such as 192.0.2.0/24.
func (a *Admin) BanAddress(address, reason string, length time.Duration) error {
	ban, entry, err := a.newBan(BanAddress, "ban-address", reason, length)
	if err != nil {
		return err
	}
	if ban.Target, err = parseRange(address); err != nil {
		return err
	}
	entry.Target = ban.Target
	return a.order(entry, func(tx Tx, _ *AuditEntry) error { return tx.PutBan(ban) })
}

// UnbanAddress lifts the ban on exactly that address or range.
func (a *Admin) UnbanAddress(address string) error {
	target, err := parseRange(address)
	if err != nil {
		return err
	}
	return a.order(AuditEntry{Action: "unban-address", Target: target}, func(tx Tx, _ *AuditEntry) error {
		return lift(tx, BanAddress, target)
	})
}

func (a *Admin) newBan(kind BanKind, action, reason string, length time.Duration) (Ban, AuditEntry, error) {
	ban := Ban{Kind: kind, Reason: reason, Created: a.visit.hall.now()}
	if length < 0 {
		return ban, AuditEntry{}, refuse(Invalid, "A ban cannot end in the past.")
	}
	if length > 0 {
		ban.Until = ban.Created.Add(length)
	}
	return ban, AuditEntry{Action: action, Detail: reason}, nil
}

func lift(tx Tx, kind BanKind, target string) error {
	bans, err := tx.Bans()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(bans, func(b Ban) bool { return b.Kind == kind && b.Target == target }) {
		return refuse(NotFound, "That %s is not banned.", kind)
	}
	return tx.DeleteBan(kind, target)
}

func parseRange(text string) (string, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return NetworkOf(address).String(), nil
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return "", refuse(Invalid, "An address looks like 192.0.2.7, 192.0.2.0/24 or 2001:db8::1.")
	}
	return prefix.Masked().String(), nil
}
