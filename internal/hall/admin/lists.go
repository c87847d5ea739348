package admin

import (
	"net/netip"

	"arcade.example/arcade/internal/db"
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
	if err := fault.CheckRows(limit); err != nil {
		return nil, err
	}
	if err := checkNote(text); err != nil {
		return nil, err
	}
	players, err := account.Search(a.DB, text, limit)
	list := make([]PlayerInfo, len(players))
	for i, player := range players {
		list[i] = PlayerInfo{Player: player, Banned: a.service.Check(player.ID, netip.Addr{}, false) != nil}
		keys, err := account.KeysOf(a.DB, player.ID)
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
	if err != nil {
		return nil, presence.Headcount{}, a.Report(err)
	}
	count, err := a.Present.Count()
	return visits, count, a.Report(err)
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

// Totals is the size of the arcade.
type Totals struct {
	Players int `json:"players"`
	Matches int `json:"matches"`
}

func readTotals(r db.Reader) (Totals, error) {
	return db.One(r, func(t *Totals) []any { return []any{&t.Players, &t.Matches} },
		`SELECT (SELECT COUNT(*) FROM players WHERE retired = 0), (SELECT COUNT(*) FROM matches)`)
}

// Status counts what the arcade holds.
func (a *Admin) Status() (status ArcadeStatus, err error) {
	status.Totals, err = readTotals(a.DB)
	if err != nil {
		return status, a.Report(err)
	}
	status.DatabaseBytes, err = a.DB.Size()
	if err != nil {
		return status, a.Report(err)
	}
	online, err := a.Present.Count()
	if err != nil {
		return status, a.Report(err)
	}
	status.People = online.People
	status.Online = online.Visits
	status.OnlineHere = a.Present.CountHere().Visits
	status.OpenMatches = a.service.tables.OpenMatches()
	status.UptimeSeconds = int(a.Now().Sub(a.service.opened).Seconds())
	bans, err := a.Bans()
	status.Bans = len(bans)
	return status, err
}
