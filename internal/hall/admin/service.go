package admin

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/pubsub"
)

// Topic says that the audit log has a new entry.
const Topic pubsub.Topic = "audit"

// The actions of the audit log that every node acts on.
const (
	kickAction     = "kick"
	announceAction = "announce"
)

// keptAnnouncements is how far behind a visit may be and still hear them all.
const keptAnnouncements = 10

// Service carries out on this node what admins have decided on any. The audit
// log is how a decision reaches every node, so none takes effect unlogged.
type Service struct {
	*account.Env
	// Invitations is for the transport, before there is a visit.
	Invitations Invitations

	tables *table.Service
	chat   *chat.Service
	opened time.Time
	// keepBotMatches is the age at which a match with no person in it is deleted. Zero is never.
	keepBotMatches time.Duration

	motd atomic.Pointer[string]

	// readMu makes one reader at a time, so that each entry is acted on once.
	readMu sync.Mutex

	mu            sync.Mutex
	last          int64
	playerBans    map[string]Ban
	addressBans   map[netip.Prefix]Ban
	announcements []AuditEntry
}

// New returns a node's Service. Load it, and run its Enforce as a task.
func New(tables *table.Service, talk *chat.Service, keepBotMatches time.Duration) *Service {
	s := &Service{Env: tables.Env, tables: tables, chat: talk, opened: tables.Now(), keepBotMatches: keepBotMatches}
	s.Invitations = Invitations{Env: s.Env, service: s, guesses: codes.NewGuesses()}
	return s
}

// Latest is the ID of the last entry that has been acted on.
func (s *Service) Latest() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.last
}

// Load reads the bans and the message of the day, and passes over the entries of the past.
func (s *Service) Load() error {
	newest, err := readAudit(s.DB, 0, 1)
	if err != nil {
		return err
	}
	for _, entry := range newest {
		s.last = entry.ID
	}
	return s.loadRules()
}

// loadRules reads the bans and the message of the day.
func (s *Service) loadRules() error {
	bans, err := readBans(s.DB)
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
	s.mu.Lock()
	s.playerBans, s.addressBans = players, addresses
	s.mu.Unlock()
	return s.loadMOTD()
}

// Enforce is the pubsub.Task that acts on the audit entries that this node has not seen.
func (s *Service) Enforce(context.Context) (time.Time, error) {
	s.readMu.Lock()
	defer s.readMu.Unlock()
	entries, err := readAudit(s.DB, s.Latest(), fault.MaxRows)
	if err != nil || len(entries) == 0 {
		return time.Time{}, err
	}
	motd := s.motd.Load()
	if err := s.loadRules(); err != nil {
		return time.Time{}, err
	}
	if s.motd.Load() != motd {
		// The first screen, which shows the message, follows the lobby.
		s.Bus.Deliver(table.LobbyTopic)
	}
	for _, entry := range entries {
		if err := s.apply(entry); err != nil {
			return time.Time{}, err
		}
	}
	return time.Time{}, nil
}

func (s *Service) apply(entry AuditEntry) error {
	// A visit may not know yet that its key now has a player, so go by the keys.
	keys, err := account.KeysOf(s.DB, entry.Target)
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.last = entry.ID
	if entry.Action == announceAction {
		s.announcements = append(s.announcements[max(len(s.announcements)+1-keptAnnouncements, 0):], entry)
	}
	s.mu.Unlock()

	s.Present.Each(func(v presence.Local) {
		if slices.ContainsFunc(keys, func(k account.Key) bool { return k.Fingerprint == v.Fingerprint }) {
			v.Player = entry.Target
		}
		if err := s.Check(v.Player, v.Addr, v.Admin); err != nil {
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
func (s *Service) Check(player string, address netip.Addr, admin bool) error {
	now := s.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	if ban, found := s.playerBans[player]; found && ban.holds(now) {
		return ban.refusal("You are")
	}
	for prefix, ban := range s.addressBans {
		if !admin && prefix.Contains(address) && ban.holds(now) {
			return ban.refusal("Your address is")
		}
	}
	return nil
}

// Announcements returns what was announced after the entry that was last heard, and moves that on.
func (s *Service) Announcements(heard *int64) (texts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range s.announcements {
		if entry.ID > *heard {
			texts = append(texts, entry.Detail)
			*heard = entry.ID
		}
	}
	return texts
}
