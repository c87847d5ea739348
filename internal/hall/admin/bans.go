package admin

import (
	"net/netip"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/presence"
)

// BanKind says what a ban's target is.
type BanKind string

// A ban's target is a player's id, or an address range such as 192.0.2.7/32.
const (
	BanPlayer  BanKind = "player"
	BanAddress BanKind = "address"
)

// Ban keeps someone out. Kind and Target identify it.
type Ban struct {
	Kind   BanKind `json:"kind"`
	Target string  `json:"target"`
	// Name is what the player was called when banned.
	Name    string    `json:"name,omitempty"`
	Reason  string    `json:"reason"`
	Created time.Time `json:"created"`
	// Until is zero for a ban with no end.
	Until time.Time `json:"until,omitzero"`
}

// Bans lists the bans in force.
func (a *Admin) Bans() ([]Ban, error) {
	bans, err := readBans(a.DB)
	return slices.DeleteFunc(append([]Ban{}, bans...), func(b Ban) bool { return !b.holds(a.Now()) }), a.Report(err)
}

// Ban throws a player out, takes them from their tables, and keeps all their keys out.
// A zero length never ends.
func (a *Admin) Ban(who, reason string, length time.Duration) error {
	ban, err := a.newBan(BanPlayer, reason, length)
	if err != nil {
		return err
	}
	me := a.Player()
	err = a.editPlayer(who, AuditEntry{Action: "ban", Detail: ban.Reason}, func(tx *db.Tx, player *account.Player) error {
		if player.ID == me.ID || me.ID == "" && player.Name == me.Name {
			return fault.Refuse(fault.Forbidden, "You cannot ban yourself.")
		}
		ban.Target, ban.Name = player.ID, player.Name
		return putBan(tx, ban)
	})
	if err != nil {
		return err
	}
	// The ban stands even if a seat is left to its clock.
	_ = a.Report(a.Registry().Withdraw(a.Caller, ban.Target))
	return nil
}

// Unban lets a player back in.
func (a *Admin) Unban(who string) error {
	return a.editPlayer(who, AuditEntry{Action: "unban"}, func(tx *db.Tx, player *account.Player) error {
		return lift(tx, BanPlayer, player.ID)
	})
}

// BanAddress keeps out everyone but admins from an address (for IPv6, its /64)
// or a range such as 192.0.2.0/24.
func (a *Admin) BanAddress(address, reason string, length time.Duration) error {
	ban, err := a.newBan(BanAddress, reason, length)
	if err != nil {
		return err
	}
	prefix, err := parseRange(address)
	if err != nil {
		return err
	}
	ban.Target = prefix.String()
	entry := AuditEntry{Action: "ban-address", Target: ban.Target, Detail: ban.Reason}
	return a.record(entry, func(tx *db.Tx, _ *AuditEntry) error { return putBan(tx, ban) })
}

// UnbanAddress lifts the ban on exactly that address or range.
func (a *Admin) UnbanAddress(address string) error {
	prefix, err := parseRange(address)
	if err != nil {
		return err
	}
	target := prefix.String()
	return a.record(AuditEntry{Action: "unban-address", Target: target}, func(tx *db.Tx, _ *AuditEntry) error {
		return lift(tx, BanAddress, target)
	})
}

func (a *Admin) newBan(kind BanKind, reason string, length time.Duration) (Ban, error) {
	reason, err := cleanNote(reason)
	if err != nil {
		return Ban{}, err
	}
	if length < 0 {
		return Ban{}, fault.Refuse(fault.Invalid, "A ban cannot end in the past.")
	}
	ban := Ban{Kind: kind, Reason: reason, Created: a.Now()}
	if length > 0 {
		ban.Until = ban.Created.Add(length)
	}
	return ban, nil
}

func lift(tx *db.Tx, kind BanKind, target string) error {
	bans, err := readBans(tx)
	if err != nil {
		return err
	}
	bans = slices.DeleteFunc(bans, func(ban Ban) bool {
		// The first release stored a range as it was typed.
		prefix, _ := parseRange(ban.Target)
		return ban.Kind != kind || ban.Target != target && prefix.String() != target
	})
	if len(bans) == 0 {
		return fault.Refuse(fault.NotFound, "That %s is not banned.", kind)
	}
	for _, ban := range bans {
		if err := deleteBan(tx, kind, ban.Target); err != nil {
			return err
		}
	}
	return nil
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

const selectBans = `SELECT kind, target, name, reason, created, expires FROM bans `

func banFields(b *Ban) []any {
	return []any{(*string)(&b.Kind), &b.Target, &b.Name, &b.Reason, (*db.Time)(&b.Created), (*db.Time)(&b.Until)}
}

func readBans(r db.Reader) ([]Ban, error) {
	return db.All(r, banFields, selectBans+`ORDER BY created, kind, target`)
}

// putBan adds or replaces a ban.
func putBan(tx *db.Tx, b Ban) error {
	return tx.Exec(`
		INSERT INTO bans (kind, target, name, reason, created, expires) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (kind, target) DO UPDATE SET name = $3, reason = $4, created = $5, expires = $6`,
		string(b.Kind), db.Text(b.Target), b.Name, db.Text(b.Reason), db.Millis(b.Created), db.Millis(b.Until))
}

func deleteBan(tx *db.Tx, kind BanKind, target string) error {
	return tx.Exec(`DELETE FROM bans WHERE kind = $1 AND target = $2`, string(kind), db.Text(target))
}
