package moderation

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/presence"
)

// Bans lists the bans in force.
func (a *Admin) Bans() ([]Ban, error) {
	bans, err := a.Store.Bans()
	return slices.DeleteFunc(append([]Ban{}, bans...), func(b Ban) bool { return !b.holds(a.Now()) }), a.Report(err)
}

// Ban throws a player out, takes them from their tables, and keeps all their keys out.
// A zero length never ends.
func (a *Admin) Ban(who, reason string, length time.Duration) error {
	ban, entry, err := a.newBan(BanPlayer, "ban", reason, length)
	if err != nil {
		return err
	}
	me := a.Me.Player()
	err = a.editPlayer(who, entry, func(tx Tx, player *account.Player) error {
		if player.ID == me.ID || me.ID == "" && player.Name == me.Name {
			return fault.Refuse(fault.Forbidden, "You cannot ban yourself.")
		}
		ban.Target, ban.Name = player.ID, player.Name
		return tx.PutBan(ban)
	})
	if err != nil {
		return err
	}
	// The ban stands even if a seat is left to its clock.
	_ = a.Report(a.Withdraw(ban.Target))
	return nil
}

// Unban lets a player back in.
func (a *Admin) Unban(who string) error {
	return a.editPlayer(who, AuditEntry{Action: "unban"}, func(tx Tx, player *account.Player) error {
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
	return a.record(entry, func(tx Tx, _ *AuditEntry) error { return tx.PutBan(ban) })
}

// UnbanAddress lifts the ban on exactly that address or range.
func (a *Admin) UnbanAddress(address string) error {
	prefix, err := parseRange(address)
	if err != nil {
		return err
	}
	target := prefix.String()
	return a.record(AuditEntry{Action: "unban-address", Target: target}, func(tx Tx, _ *AuditEntry) error {
		return lift(tx, BanAddress, target)
	})
}

func (a *Admin) newBan(kind BanKind, action, reason string, length time.Duration) (Ban, AuditEntry, error) {
	reason, err := cleanNote(reason)
	if err != nil {
		return Ban{}, AuditEntry{}, err
	}
	ban := Ban{Kind: kind, Reason: reason, Created: a.Now()}
	if length < 0 {
		return ban, AuditEntry{}, fault.Refuse(fault.Invalid, "A ban cannot end in the past.")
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
	err = fault.Refuse(fault.NotFound, "That %s is not banned.", kind)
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
		return presence.NetworkOf(address), nil
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, fault.Refuse(fault.Invalid, "An address looks like 192.0.2.7, 192.0.2.0/24 or 2001:db8::1.")
	}
	if address := prefix.Addr(); address.Is4In6() {
		const mappingBits = 96
		if prefix.Bits() < mappingBits {
			return prefix, fault.Refuse(fault.Invalid, "Write an IPv4 range in its own form, as in 192.0.2.0/24.")
		}
		prefix = netip.PrefixFrom(address.Unmap(), prefix.Bits()-mappingBits)
	}
	return prefix.Masked(), nil
}

func (b Ban) holds(now time.Time) bool { return b.Until.IsZero() || now.Before(b.Until) }

func (b Ban) refusal(subject string) error {
	until := ""
	if !b.Until.IsZero() {
		until = " until " + b.Until.UTC().Format("2006-01-02 15:04 UTC")
	}
	return fault.Refuse(fault.Banned, "%s banned from this arcade%s.%s", subject, until, because(b.Reason))
}

func because(reason string) string {
	if reason == "" {
		return ""
	}
	return " Reason: " + reason
}

// IsBanned asks the store, for a change that must not race a ban.
func IsBanned(r Reader, player string, now time.Time) (bool, error) {
	ban, err := r.Ban(BanPlayer, player)
	if errors.Is(err, fault.ErrMissing) {
		return false, nil
	}
	return err == nil && ban.holds(now), err
}
