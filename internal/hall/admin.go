package hall

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"arcade.example/arcade/internal/names"
)

// Admin is what an admin key may do. Every change goes into the audit log in
// the same transaction. "who" is a player's name or one of their fingerprints.
type Admin struct{ visit *Visit }

// Admin is the one check that a visitor is an admin.
func (v *Visit) Admin() (*Admin, error) {
	if !v.identity.Admin || v.Guest() {
		return nil, refuse(Forbidden, "That is for this arcade's admins.")
	}
	return &Admin{v}, nil
}

// PlayerInfo is a player as an admin sees them.
type PlayerInfo struct {
	Player
	Fingerprints []string `json:"fingerprints"`
	Banned       bool     `json:"banned"`
}

// Players lists the newest players with text in their name or a fingerprint.
func (a *Admin) Players(text string, limit int) ([]PlayerInfo, error) {
	h := a.visit.hall
	if err := cmp.Or(checkRows(limit), checkNote(text)); err != nil {
		return nil, err
	}
	players, err := h.store.FindPlayers(text, limit)
	list := make([]PlayerInfo, len(players))
	for i, player := range players {
		list[i] = PlayerInfo{Player: player, Banned: h.checkBans(player.ID, Identity{}) != nil}
		keys, err := h.store.Keys(player.ID)
		if err != nil {
			return nil, h.safe(err)
		}
		for _, key := range keys {
			list[i].Fingerprints = append(list[i].Fingerprints, key.Fingerprint)
		}
	}
	return list, h.safe(err)
}

// Online lists the newest visits on all nodes, and counts them all.
func (a *Admin) Online(limit int) ([]Presence, int, error) {
	if err := checkRows(limit); err != nil {
		return nil, 0, err
	}
	visits, total, err := a.visit.hall.online(limit)
	return visits, total, a.visit.hall.safe(err)
}

// ArcadeStatus is the arcade in figures.
type ArcadeStatus struct {
	Totals
	// People is who is online. Online and OnlineHere count their sessions.
	People     int `json:"people"`
	Online     int `json:"online"`
	OnlineHere int `json:"online_here"`
	// OpenMatches counts those that someone on this node has open.
	OpenMatches   int `json:"open_matches"`
	Bans          int `json:"bans"`
	UptimeSeconds int `json:"uptime_seconds"`
}

// Status counts what the arcade holds.
func (a *Admin) Status() (s ArcadeStatus, err error) {
	h := a.visit.hall
	if s.Totals, err = h.store.Totals(); err == nil {
		_, s.Online, err = h.online(1)
	}
	if err != nil {
		return s, h.safe(err)
	}
	s.People = a.visit.Online()
	bans, err := a.Bans()
	h.mu.Lock()
	defer h.mu.Unlock()
	s.OnlineHere, s.OpenMatches, s.Bans = len(h.visits), len(h.rooms), len(bans)
	s.UptimeSeconds = int(h.now().Sub(h.opened).Seconds())
	return s, err
}

// Audit lists the latest things that admins did, oldest first.
func (a *Admin) Audit(limit int) ([]AuditEntry, error) {
	if err := checkRows(limit); err != nil {
		return nil, err
	}
	entries, err := a.visit.hall.store.Audit(0, limit)
	return append([]AuditEntry{}, entries...), a.visit.hall.safe(err)
}

// Announce shows text to everyone who is online.
func (a *Admin) Announce(text string) error {
	if strings.TrimSpace(text) == "" {
		return refuse(Invalid, "An announcement needs some text.")
	}
	return a.order(AuditEntry{Action: announceAction, Detail: text}, func(Tx, *AuditEntry) error { return nil })
}

// Kick ends every visit of a player or guest, who may come straight back.
func (a *Admin) Kick(who, reason string) error {
	target, err := a.find(who)
	if err != nil {
		return err
	}
	entry := AuditEntry{Action: kickAction, Target: cmp.Or(target.Player, target.Fingerprint, target.Visit), Name: target.Name, Detail: reason}
	return a.order(entry, func(Tx, *AuditEntry) error { return nil })
}

// Rename gives a player another name, under the same rules as their own choice.
func (a *Admin) Rename(who, name string) error {
	return a.editPlayer(who, AuditEntry{Action: "rename", Detail: name}, func(tx Tx, player *Player) error {
		return a.visit.hall.rename(tx, player, name)
	})
}

// Hide takes a player off the boards, or puts them back with all their results.
func (a *Admin) Hide(who string, hidden bool) error {
	action := "unhide"
	if hidden {
		action = "hide"
	}
	return a.editPlayer(who, AuditEntry{Action: action}, func(tx Tx, player *Player) error {
		player.Hidden = hidden
		if err := tx.PutPlayer(*player); err != nil {
			return err
		}
		return rankAnew(tx, player.ID, a.visit.hall.now())
	})
}

// CloseTable ends a table that waits or is in play, with no result for anyone.
func (a *Admin) CloseTable(code string) error {
	h := a.visit.hall
	var m *Match
	err := a.order(AuditEntry{Action: "close", Target: tidyCode(code)}, func(tx Tx, _ *AuditEntry) (err error) {
		// On PostgreSQL a move may get in between.
		for range maxConflicts {
			if m, err = readByCode(tx, code); err != nil {
				return orMissing(err, "No table has that code.")
			}
			if m.Status == Over {
				return refuse(Forbidden, "That match is over.")
			}
			if err = deleteTable(tx, m); !errors.Is(err, ErrConflict) {
				break
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	closed := m.next()
	closed.Status = Closed
	h.bus.deliver(matchTopic(m.ID))
	h.tell(m, closed)
	return nil
}

// order commits a change with its audit entry, and has every node act on it.
func (a *Admin) order(entry AuditEntry, change func(Tx, *AuditEntry) error) error {
	h := a.visit.hall
	if err := checkNote(entry.Detail); err != nil {
		return err
	}
	entry.At, entry.Admin = h.now(), a.visit.Fingerprint()
	err := a.visit.store.Update(func(tx Tx) error {
		if err := change(tx, &entry); err != nil {
			return err
		}
		return tx.AddAudit(entry)
	})
	if err != nil {
		return h.safe(err)
	}
	h.log.Info("admin", "key", entry.Admin, "action", entry.Action, "target", entry.Target, "detail", entry.Detail)
	// The order stands even if this fails: the notice below tries again.
	_, _ = h.obeyOrders()
	h.bus.publish(ordersTopic)
	return nil
}

// editPlayer changes a player, storing one who so far has only looked around.
func (a *Admin) editPlayer(who string, entry AuditEntry, change func(Tx, *Player) error) error {
	h := a.visit.hall
	target, err := a.find(who)
	if err != nil {
		return err
	}
	if target.Fingerprint == "" {
		return refuse(Forbidden, "A guest has no account. Kick them, or ban their address.")
	}
	var player Player
	var keys []Key
	err = a.order(entry, func(tx Tx, entry *AuditEntry) (err error) {
		if player, err = findPlayer(tx, target.Fingerprint); err != nil {
			return err
		}
		entry.Name = player.Name
		keys, err = h.changePlayer(tx, &player, target.Fingerprint, change)
		entry.Target = player.ID
		return err
	})
	if err != nil {
		return err
	}
	h.tellKeys(keys)
	return h.safe(h.tellTables(player.ID))
}

// find looks among the stored players, and then among those online.
func (a *Admin) find(who string) (Presence, error) {
	if err := checkNote(who); err != nil {
		return Presence{}, err
	}
	target, err := a.visit.hall.findAnyone(who)
	return target, a.visit.hall.safe(orMissing(err, "No player has that name or fingerprint."))
}

func (h *Hall) findAnyone(who string) (Presence, error) {
	player, err := h.store.PlayerByKey(who)
	if errors.Is(err, ErrMissing) {
		player, err = h.findByName(who)
	}
	if err == nil {
		keys, err := h.store.Keys(player.ID)
		if err != nil || len(keys) == 0 {
			return Presence{}, cmp.Or(err, ErrMissing)
		}
		return Presence{Player: player.ID, Name: player.Name, Fingerprint: keys[0].Fingerprint}, nil
	}
	if !errors.Is(err, ErrMissing) {
		return Presence{}, err
	}
	visits, _, err := h.online(math.MaxInt32)
	at := slices.IndexFunc(visits, func(p Presence) bool { return who != "" && p.Fingerprint == who || strings.EqualFold(p.Name, who) })
	if at < 0 {
		return Presence{}, cmp.Or(err, ErrMissing)
	}
	return visits[at], nil
}

// findByName prefers the very name to one that looks like it: two that were
// stored under older look-alike rules may both be in use.
func (h *Hall) findByName(name string) (Player, error) {
	player, err := h.store.PlayerByName(names.Key(name))
	if err != nil || strings.EqualFold(player.Name, name) {
		return player, err
	}
	others, err := h.store.FindPlayers(name, MaxRows)
	if at := slices.IndexFunc(others, func(p Player) bool { return strings.EqualFold(p.Name, name) }); at >= 0 {
		return others[at], nil
	}
	return player, err
}

// checkNote lets through only text that is safe on any terminal.
func checkNote(text string) error {
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) }
	if !utf8.ValidString(text) || utf8.RuneCountInString(text) > maxNote || strings.ContainsFunc(text, unprintable) {
		return refuse(Invalid, "Text is one line of at most %d printable characters.", maxNote)
	}
	return nil
}
