package settings

import (
	"maps"
	"slices"
)

// NeedRestart names the settings that a server started with s cannot take from now while it runs.
// That is all that differ, except those that say who gets in.
func (s Settings) NeedRestart(now Settings) []string {
	same := map[string]bool{
		"listen":           s.Listen == now.Listen,
		"public-address":   s.PublicAddress == now.PublicAddress,
		"data":             s.Data == now.Data,
		"database":         s.Database == now.Database,
		"name":             s.Name == now.Name,
		"motd":             s.MOTD == now.MOTD,
		"chat":             s.ChatMode() == now.ChatMode(), // its default changes when the arcade goes private
		"timezone":         s.Zone.String() == now.Zone.String(),
		"keep-bot-matches": s.KeepBotMatches == now.KeepBotMatches,
		"max-sessions":     s.Limits.MaxSessions == now.Limits.MaxSessions,
		"max-per-address":  s.Limits.MaxPerAddress == now.Limits.MaxPerAddress,
		"max-per-key":      s.Limits.MaxPerKey == now.Limits.MaxPerKey,
		"idle":             s.Limits.Idle == now.Limits.Idle,
		"trusted-proxies":  slices.Equal(s.TrustedProxies, now.TrustedProxies),
		"metrics":          s.Metrics == now.Metrics,
		"log-level":        s.LogLevel == now.LogLevel,
		"log-format":       s.LogFormat == now.LogFormat,
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(same)), func(name string) bool { return same[name] })
}
