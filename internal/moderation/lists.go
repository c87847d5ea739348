package moderation

import (
	"cmp"
	"net/netip"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/presence"
)

// PlayerInfo is a player as an admin sees them.
type PlayerInfo struct {
	account.Player
	Fingerprints []string `json:"fingerprints"`
	Banned       bool     `json:"banned"`
}

// Players lists the newest players with text in their name or a fingerprint.
func (a *Admin) Players(text string, limit int) ([]PlayerInfo, error) {
	if err := cmp.Or(fault.CheckRows(limit), checkNote(text)); err != nil {
		return nil, err
	}
	players, err := a.Store.FindPlayers(text, limit)
	list := make([]PlayerInfo, len(players))
	for i, player := range players {
		list[i] = PlayerInfo{Player: player, Banned: a.Check(player.ID, netip.Addr{}, false) != nil}
		keys, err := a.Store.Keys(player.ID)
		if err != nil {
			return nil, a.Report(err)
		}
		for _, key := range keys {
			list[i].Fingerprints = append(list[i].Fingerprints, key.Fingerprint)
		}
	}
	return list, a.Report(err)
}

// Online lists the newest visits on all nodes, and counts them all.
func (a *Admin) Online(limit int) ([]presence.Presence, presence.Headcount, error) {
	if err := fault.CheckRows(limit); err != nil {
		return nil, presence.Headcount{}, err
	}
	visits, err := a.Present.Visits(limit)
	count, countErr := a.Present.Count()
	return visits, count, a.Report(cmp.Or(err, countErr))
}

// ArcadeStatus is the arcade in figures.
type ArcadeStatus struct {
	Totals
	// People is who is online. Online and OnlineHere count their sessions.
	People     int `json:"people"`
	Online     int `json:"online"`
	OnlineHere int `json:"online_here"`
	// OpenMatches counts those that someone on this node has open.
	OpenMatches   int   `json:"open_matches"`
	Bans          int   `json:"bans"`
	UptimeSeconds int   `json:"uptime_seconds"`
	DatabaseBytes int64 `json:"database_bytes"`
}

// Status counts what the arcade holds.
func (a *Admin) Status() (ArcadeStatus, error) {
	totals, totalsErr := a.Store.Totals()
	online, onlineErr := a.Present.Count()
	size, sizeErr := a.DatabaseSize()
	bans, err := a.Bans()
	return ArcadeStatus{
		Totals: totals, People: online.People, Online: online.Visits, OnlineHere: a.Present.CountHere().Visits,
		OpenMatches: a.OpenMatches(), Bans: len(bans), UptimeSeconds: int(a.Now().Sub(a.Opened).Seconds()), DatabaseBytes: size,
	}, a.Report(cmp.Or(totalsErr, onlineErr, sizeErr, err))
}

// Audit lists the latest things that admins did, oldest first.
func (a *Admin) Audit(limit int) ([]AuditEntry, error) {
	if err := fault.CheckRows(limit); err != nil {
		return nil, err
	}
	entries, err := a.Store.Audit(0, limit)
	admins := map[string]account.Player{}
	for i, entry := range entries {
		if _, known := admins[entry.Admin]; !known && err == nil {
			admins[entry.Admin], err = account.Find(a.Store, entry.Admin)
		}
		entries[i].AdminName = admins[entry.Admin].Name
	}
	return append([]AuditEntry{}, entries...), a.Report(err)
}
