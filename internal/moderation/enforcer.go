package moderation

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/pubsub"
)

// Topic says that the audit log has a new entry. Nodes of the first release know it by this name.
const Topic pubsub.Topic = "orders"

// The actions of the audit log that every node acts on.
const (
	kickAction     = "kick"
	announceAction = "announce"
)

// keptAnnouncements is how far behind a visit may be and still hear them all.
const keptAnnouncements = 10

// Enforcer carries out on this node what admins have decided on any. The audit
// log is how a decision reaches every node, so none takes effect unlogged.
type Enforcer struct {
	Store   Reader
	Present *presence.Registry
	Now     func() time.Time
	// MOTDChanged hears that MOTD has a new answer.
	MOTDChanged func()

	motd atomic.Pointer[string]

	// readMu makes one reader at a time, so that each entry is acted on once.
	readMu sync.Mutex

	mu            sync.Mutex
	last          int64
	playerBans    map[string]Ban
	addressBans   map[netip.Prefix]Ban
	announcements []AuditEntry
}

// Latest is the ID of the last entry that has been acted on.
func (e *Enforcer) Latest() int64 {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.last
}

// Load reads the bans and the message of the day, and passes over the entries of the past.
func (e *Enforcer) Load() error {
	newest, err := e.Store.Audit(0, 1)
	if err != nil {
		return err
	}
	for _, entry := range newest {
		e.last = entry.ID
	}
	return cmp.Or(e.loadBans(), e.loadMOTD())
}

func (e *Enforcer) loadBans() error {
	bans, err := e.Store.Bans()
	if err != nil {
		return err
	}
	players, addresses := map[string]Ban{}, map[netip.Prefix]Ban{}
	for _, ban := range bans {
		if ban.Kind == BanPlayer {
			players[ban.Target] = ban
		} else if prefix, err := parseRange(ban.Target); err == nil {
			addresses[prefix] = ban
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.playerBans, e.addressBans = players, addresses
	return nil
}

// Enforce is the pubsub.Task that acts on the audit entries that this node has not seen.
func (e *Enforcer) Enforce(context.Context) (time.Time, error) {
	e.readMu.Lock()
	defer e.readMu.Unlock()
	entries, err := e.Store.Audit(e.Latest(), fault.MaxRows)
	if err != nil || len(entries) == 0 {
		return time.Time{}, err
	}
	motd := e.motd.Load()
	if err := cmp.Or(e.loadBans(), e.loadMOTD()); err != nil {
		return time.Time{}, err
	}
	if e.motd.Load() != motd {
		e.MOTDChanged()
	}
	for _, entry := range entries {
		if err := e.apply(entry); err != nil {
			return time.Time{}, err
		}
	}
	return time.Time{}, nil
}

func (e *Enforcer) apply(entry AuditEntry) error {
	// A visit may not know yet that its key now has a player, so go by the keys.
	keys, err := e.Store.Keys(entry.Target)
	if err != nil {
		return err
	}
	e.mu.Lock()
	e.last = entry.ID
	if entry.Action == announceAction {
		e.announcements = append(e.announcements[max(len(e.announcements)+1-keptAnnouncements, 0):], entry)
	}
	e.mu.Unlock()

	e.Present.Each(func(v presence.Local) {
		if slices.ContainsFunc(keys, func(k account.Key) bool { return k.Fingerprint == v.Fingerprint }) {
			v.Player = entry.Target
		}
		if err := e.Check(v.Player, v.Addr, v.Admin); err != nil {
			v.End(err)
		}
		if entry.Action == kickAction && slices.Contains([]string{v.Player, v.Fingerprint, v.Visit}, entry.Target) {
			v.End(fault.Refuse(fault.Kicked, "An admin has disconnected you.%s", because(entry.Detail)))
		}
		if entry.Action == uninviteAction && v.Fingerprint == entry.Target {
			v.End(fault.Refuse(fault.Forbidden, "An admin has revoked your invitation."))
		}
		if entry.Action == announceAction {
			v.Mailbox.Wake()
		}
	})
	return nil
}

// Check refuses a banned player or address. Admins pass an address ban, so that they cannot lock themselves out.
func (e *Enforcer) Check(player string, address netip.Addr, admin bool) error {
	now := e.Now()
	e.mu.Lock()
	defer e.mu.Unlock()
	if ban, found := e.playerBans[player]; found && ban.holds(now) {
		return ban.refusal("You are")
	}
	for prefix, ban := range e.addressBans {
		if !admin && prefix.Contains(address) && ban.holds(now) {
			return ban.refusal("Your address is")
		}
	}
	return nil
}

// Announcements returns what was announced after the entry that was last heard, and moves that on.
func (e *Enforcer) Announcements(heard *int64) (texts []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, entry := range e.announcements {
		if entry.ID > *heard {
			texts, *heard = append(texts, entry.Detail), entry.ID
		}
	}
	return texts
}
