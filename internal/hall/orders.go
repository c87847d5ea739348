package hall

import (
	"net/netip"
	"slices"
	"sync"
	"time"
)

// The actions of the audit log that every node acts on.
const (
	kickAction     = "kick"
	announceAction = "announce"
)

// keptAnnouncements is how far behind a visit may be and still hear them all.
const keptAnnouncements = 10

// orders is what admins have decided, as this node last read it. The audit log
// is how an order reaches every node, so none takes effect unlogged.
type orders struct {
	// readMu makes one reader at a time, so that each entry is acted on once.
	readMu sync.Mutex

	mu            sync.Mutex
	last          int64
	playerBans    map[string]Ban
	addressBans   map[netip.Prefix]Ban
	announcements []AuditEntry
}

func (o *orders) latest() int64 {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.last
}

// loadOrders reads the bans, and passes over the orders of the past.
func (h *Hall) loadOrders() error {
	newest, err := h.store.Audit(0, 1)
	if err != nil {
		return err
	}
	for _, entry := range newest {
		h.orders.last = entry.ID
	}
	return h.loadBans()
}

func (h *Hall) loadBans() error {
	bans, err := h.store.Bans()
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
	h.orders.mu.Lock()
	defer h.orders.mu.Unlock()
	h.orders.playerBans, h.orders.addressBans = players, addresses
	return nil
}

// obeyOrders acts on the audit entries that this node has not seen.
func (h *Hall) obeyOrders() (time.Time, error) {
	o := &h.orders
	o.readMu.Lock()
	defer o.readMu.Unlock()
	entries, err := h.store.Audit(o.latest(), MaxRows)
	if err != nil || len(entries) == 0 {
		return time.Time{}, err
	}
	if err := h.loadBans(); err != nil {
		return time.Time{}, err
	}
	for _, entry := range entries {
		if err := h.obey(entry); err != nil {
			return time.Time{}, err
		}
	}
	return time.Time{}, nil
}

func (h *Hall) obey(entry AuditEntry) error {
	// A visit may not know yet that its key now has a player, so go by the keys.
	keys, err := h.store.Keys(entry.Target)
	if err != nil {
		return err
	}
	o := &h.orders
	o.mu.Lock()
	o.last = entry.ID
	if entry.Action == announceAction {
		o.announcements = append(o.announcements[max(len(o.announcements)+1-keptAnnouncements, 0):], entry)
	}
	o.mu.Unlock()

	h.mu.Lock()
	defer h.mu.Unlock()
	for v, p := range h.visits {
		if slices.ContainsFunc(keys, func(k Key) bool { return k.Fingerprint == p.Fingerprint }) {
			p.Player = entry.Target
		}
		if err := h.checkBans(p.Player, v.identity); err != nil {
			v.end(err)
		}
		if entry.Action == kickAction && slices.Contains([]string{p.Player, p.Fingerprint, p.Visit}, entry.Target) {
			v.end(refuse(Kicked, "An admin has disconnected you.%s", because(entry.Detail)))
		}
		if entry.Action == announceAction {
			v.mailbox.wake()
		}
	}
	return nil
}

func because(reason string) string {
	if reason == "" {
		return ""
	}
	return " Reason: " + reason
}

func (h *Hall) checkBans(player string, identity Identity) error {
	o, now := &h.orders, h.now()
	o.mu.Lock()
	defer o.mu.Unlock()
	if ban, found := o.playerBans[player]; found && ban.holds(now) {
		return ban.refusal("You are")
	}
	for prefix, ban := range o.addressBans {
		if !identity.Admin && prefix.Contains(identity.Address) && ban.holds(now) {
			return ban.refusal("Your address is")
		}
	}
	return nil
}

func (b Ban) holds(now time.Time) bool { return b.Until.IsZero() || now.Before(b.Until) }

func (b Ban) refusal(subject string) error {
	until := ""
	if !b.Until.IsZero() {
		until = " until " + b.Until.UTC().Format("2006-01-02 15:04 UTC")
	}
	return refuse(Banned, "%s banned from this arcade%s.%s", subject, until, because(b.Reason))
}

// Announcements returns what admins have announced since it was last called.
func (v *Visit) Announcements() (texts []string) {
	o := &v.hall.orders
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, entry := range o.announcements {
		if entry.ID > v.heard {
			texts, v.heard = append(texts, entry.Detail), entry.ID
		}
	}
	return texts
}
