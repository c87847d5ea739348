package main

import (
	"fmt"

	"arcade.example/arcade/internal/account"
	"arcade.example/arcade/internal/keyfile"
	"arcade.example/arcade/internal/settings"
)

func keyPolicy(s settings.Settings) keyfile.Policy {
	return keyfile.Policy{AdminKeys: s.AdminKeys, AllowKeys: s.AllowKeys, Roster: s.Roster, Guests: s.Guests}
}

// syncRoster stores the roster's players. With no roster, it frees those of an earlier one.
func (v *service) syncRoster() error {
	var entries []account.RosterEntry
	for _, member := range v.access.Roster().Members {
		entries = append(entries, account.RosterEntry{Name: member.Name, Keys: member.Keys})
	}
	unmerged, err := v.node.Hall.SyncRoster(entries)
	for _, why := range unmerged {
		v.log.Warn("a key of the roster still plays as an earlier player; reload once the cause has gone", "why", why)
	}
	if err != nil {
		return fmt.Errorf("store the roster's players: %w", err)
	}
	return nil
}
