package moderation

import (
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
)

// Mute keeps a player from chatting, and erases what they have said. A zero length never ends.
func (a *Admin) Mute(who, reason string, length time.Duration) error {
	until, muted := account.Forever(), ""
	if length > 0 {
		until = a.Now().Add(length)
	}
	err := a.editPlayer(who, AuditEntry{Action: "mute", Detail: reason}, func(_ Tx, player *account.Player) error {
		player.MutedUntil, muted = until, player.ID
		return nil
	})
	if err != nil {
		return err
	}
	return a.Report(a.EraseTalk(muted))
}

// Unmute lets a player chat again.
func (a *Admin) Unmute(who string) error {
	return a.editPlayer(who, AuditEntry{Action: "unmute"}, func(_ Tx, player *account.Player) error {
		if player.CheckUnmuted(a.Now()) == nil {
			return fault.Refuse(fault.NotFound, "That player is not muted.")
		}
		player.MutedUntil = time.Time{}
		return nil
	})
}
