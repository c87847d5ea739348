package account

import (
	"sync/atomic"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/text/names"
)

// Visitor is what an Account needs from the visit that holds it.
type Visitor struct {
	// Fingerprint is that of the key that signed, or empty for a guest.
	Fingerprint string
	Since       time.Time
	Mailbox     pubsub.Mailbox
	// Update charges the visitor, and AwaitTurn waits until they may work again.
	Update    Update
	AwaitTurn func() error
	// Withdraw takes a player from their tables.
	Withdraw func(player string) error
	// CheckPresent refuses a visit that was thrown out.
	CheckPresent func() error
	// Guess runs a look-up by code, within the visitor's limit of wrong ones.
	Guess func(lookUp func() error) error
	// Changed hears that the player's id or name has changed.
	Changed func(was, now Player)
}

// Account is a visit's hold on its player. It is for one goroutine at a time.
type Account struct {
	registry *Registry
	visitor  Visitor
	// player has no ID until the visit first stores something.
	player Player
	stale  atomic.Bool
}

// Open finds a visitor's player, and stores nothing. Close the account even if this fails.
func (r *Registry) Open(visitor Visitor) (*Account, error) {
	a := &Account{registry: r, visitor: visitor}
	if a.Guest() {
		a.become(Player{Name: "guest-" + r.Codes.Code(4)})
		return a, nil
	}
	r.Bus.Follow(keyTopic(visitor.Fingerprint), a)
	return a, r.Report(a.load())
}

// Close stops following the player's changes.
func (a *Account) Close() {
	if !a.Guest() {
		a.registry.Bus.Unfollow(keyTopic(a.Fingerprint()), a)
	}
}

// Notice implements pubsub.Follower.
func (a *Account) Notice(pubsub.Topic) {
	a.stale.Store(true)
	a.visitor.Mailbox.Wake()
}

// Guest says that the visitor has no key.
func (a *Account) Guest() bool { return a.visitor.Fingerprint == "" }

// Fingerprint names the key that signed.
func (a *Account) Fingerprint() string { return a.visitor.Fingerprint }

// Name is what the visitor is called.
func (a *Account) Name() string { return a.Player().Name }

// Prefs is what the visitor has chosen.
func (a *Account) Prefs() Prefs { return a.Player().Prefs }

// Player returns the player, as last known if the store is away.
func (a *Account) Player() Player {
	if a.stale.Swap(false) && a.registry.Report(a.load()) != nil {
		a.stale.Store(true)
	}
	return a.player
}

func (a *Account) load() error {
	player, err := Find(a.registry.Store, a.Fingerprint())
	if err == nil {
		a.become(player)
	}
	return err
}

func (a *Account) become(player Player) {
	was := a.player
	if a.player = player; was.ID != player.ID || was.Name != player.Name {
		a.visitor.Changed(was, player)
	}
}

// Enrol stores the player of a key that has so far only looked around.
func (a *Account) Enrol() error {
	if a.Guest() || a.Player().ID != "" {
		return nil
	}
	return a.edit(func(Tx, *Player) error { return nil })
}

// EnrolOther is Enrol for somebody else's key, so that a row can refer to them.
func (a *Account) EnrolOther(fingerprint string) (Player, error) {
	return a.editKey(fingerprint, func(Tx, *Player) error { return nil })
}

// Unnamed says that the player still has a generated name, and may choose another.
func (a *Account) Unnamed() bool {
	return !a.Guest() && names.Suggested(a.Name()) && !a.Listed()
}

// Listed says that the roster fixes the player's name and keys.
func (a *Account) Listed() bool { return a.Player().Roster == Listed }

// Rename gives the player a name that looks like nobody else's.
func (a *Account) Rename(name string) error {
	if a.Guest() {
		return fault.NoKey()
	}
	err := a.edit(func(tx Tx, player *Player) error { return a.registry.Rename(tx, player, name) })
	if err == nil {
		err = a.registry.Renamed(a.player.ID)
	}
	return a.registry.Report(err)
}

// SetPrefs remembers the player's choices; a guest's last for the visit.
func (a *Account) SetPrefs(prefs Prefs) error {
	if a.Guest() {
		a.player.Prefs = prefs
		return nil
	}
	return a.registry.Report(a.edit(func(_ Tx, player *Player) error {
		player.Prefs = prefs
		return nil
	}))
}

// edit changes the visit's player, who is stored by this if new. change may
// store rows that refer to the player.
func (a *Account) edit(change func(Tx, *Player) error) error {
	player, err := a.editKey(a.Fingerprint(), change)
	if err == nil {
		a.become(player)
	}
	return err
}

func (a *Account) editKey(fingerprint string, change func(Tx, *Player) error) (player Player, err error) {
	if err := a.visitor.CheckPresent(); err != nil {
		return player, err
	}
	var keys []Key
	err = a.visitor.Update(func(tx Tx) (err error) {
		if player, err = Find(tx, fingerprint); err != nil {
			return err
		}
		keys, err = a.registry.Change(tx, &player, fingerprint, change)
		return err
	})
	if err == nil {
		a.registry.TellKeys(keys)
	}
	return player, err
}
