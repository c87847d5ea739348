package main

import (
	"fmt"
	"slices"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/host/keyfile"
	"arcade.example/arcade/internal/host/settings"
)

func keyPolicy(s settings.Settings) keyfile.Policy {
	return keyfile.Policy{AdminKeys: s.AdminKeys, AllowKeys: s.AllowKeys, Roster: s.Roster, Guests: s.Guests}
}

// syncRoster stores the roster's players. With no roster, it frees those of an earlier one.
func (v *service) syncRoster() error {
	var entries []account.RosterEntry
	placed := map[string]bool{}
	for _, member := range v.access.Roster().Members {
		entries = append(entries, account.RosterEntry{Name: member.Name, Keys: member.Keys, Shared: member.Shared})
		for _, key := range member.Keys {
			placed[key] = true
		}
	}
	report, err := v.node.Hall.Players().SyncRoster(entries)
	for _, why := range report.Faults {
		v.log.Error("a fault in the roster", "why", why)
	}
	for _, what := range report.Notes {
		v.log.Warn("the roster has changed a player", "what", what)
	}
	if err != nil {
		return fmt.Errorf("store the roster's players: %w", err)
	}
	for _, key := range report.Withheld {
		delete(placed, key)
	}
	// The store is asked about the other keys each time, so that an admin merge on any node lets them in at once.
	v.access.VouchWith(func(key string) bool {
		return placed[key] || !slices.Contains(report.Dropped, key) && v.node.Hall.Players().RosterAdmits(key)
	})
	return nil
}
