package account

import (
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/text/names"
)

// Account is what a caller may do with their own player.
type Account struct{ *Caller }

// Unnamed says that the player still has a generated name, and may choose another.
func (a Account) Unnamed() bool {
	return !a.Guest() && names.Suggested(a.Name()) && !a.Listed()
}

// Listed says that the roster fixes the player's name and keys.
func (a Account) Listed() bool { return a.Player().Roster == Listed }

// Rename gives the player a name that looks like nobody else's.
func (a Account) Rename(name string) error {
	if a.Guest() {
		return fault.NoKey()
	}
	err := a.edit(func(tx *db.Tx, player *Player) error { return a.Registry().Rename(tx, player, name) })
	if err == nil {
		err = a.Registry().Renamed(a.player.ID)
	}
	return a.Report(err)
}

// SetPrefs remembers the player's choices; a guest's last for the visit.
func (a Account) SetPrefs(prefs Prefs) error {
	if a.Guest() {
		a.player.Prefs = prefs
		return nil
	}
	return a.Report(a.edit(func(_ *db.Tx, player *Player) error {
		player.Prefs = prefs
		return nil
	}))
}
