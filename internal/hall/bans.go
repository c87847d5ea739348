package hall

import (
	"errors"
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

// Ban throws a player out, takes them from their tables, and keeps all their keys out.
// A zero length never ends.
func (a *Admin) Ban(who, reason string, length time.Duration) error {
	ban, entry, err := a.newBan(BanPlayer, "ban", reason, length)
	if err != nil {
		return err
	}
	me := a.visit.owner().player
	err = a.editPlayer(who, entry, func(tx Tx, player *Player) error {
		if player.ID == me || me == "" && player.Name == a.visit.player.Name {
			return refuse(Forbidden, "You cannot ban yourself.")
		}
		ban.Target, ban.Name = player.ID, player.Name
		return tx.PutBan(ban)
	})
	if err != nil {
		return err
	}
	// The ban stands even if a seat is left to its clock.
	_, err = a.visit.hall.withdrawAll(a.visit.store, ban.Target)
	_ = a.visit.hall.safe(err)
	return nil
}

// banned asks the store, for a change that must not race a ban.
func (h *Hall) banned(r Reader, player string) (bool, error) {
	ban, err := r.Ban(BanPlayer, player)
	if errors.Is(err, ErrMissing) {
		return false, nil
	}
	return err == nil && ban.holds(h.now()), err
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
	prefix, err := parseRange(address)
	if err != nil {
		return err
	}
	ban.Target, entry.Target = prefix.String(), prefix.String()
	return a.order(entry, func(tx Tx, _ *AuditEntry) error { return tx.PutBan(ban) })
}

// UnbanAddress lifts the ban on exactly that address or range.
func (a *Admin) UnbanAddress(address string) error {
	prefix, err := parseRange(address)
	if err != nil {
		return err
	}
	target := prefix.String()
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
	err = refuse(NotFound, "That %s is not banned.", kind)
	for _, ban := range bans {
		// The first release stored a range as it was typed.
		prefix, _ := parseRange(ban.Target)
		if ban.Kind == kind && (ban.Target == target || prefix.String() == target) {
			if err = tx.DeleteBan(kind, ban.Target); err != nil {
				break
			}
		}
	}
	return err
}

// parseRange gives IPv4 addresses their own form, as visitors' addresses have it.
func parseRange(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return NetworkOf(address), nil
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, refuse(Invalid, "An address looks like 192.0.2.7, 192.0.2.0/24 or 2001:db8::1.")
	}
	if address := prefix.Addr(); address.Is4In6() {
		const mappingBits = 96
		if prefix.Bits() < mappingBits {
			return prefix, refuse(Invalid, "Write an IPv4 range in its own form, as in 192.0.2.0/24.")
		}
		prefix = netip.PrefixFrom(address.Unmap(), prefix.Bits()-mappingBits)
	}
	return prefix.Masked(), nil
}
