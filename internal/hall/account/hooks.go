package account

import (
	"errors"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
)

// BatchRows is how many of a retired player's rows one transaction moves or deletes.
const BatchRows = 50

// Hooks is what a feature does when something happens to a player. Embed NoHooks
// for the defaults. Clear and Export have none, so that no feature forgets them.
type Hooks interface {
	// Clear gives up to BatchRows of a retired player's rows to their Heir, or deletes them if
	// there is none. It is called again, in another transaction, for as long as it says more.
	Clear(tx *db.Tx, retired Player) (more bool, err error)
	// Export returns all that the feature keeps about a player.
	Export(r db.Reader, player string) ([]Section, error)

	// CheckMerge refuses two players whose rows cannot become one's.
	CheckMerge(r db.Reader, merger *Merger) error
	// Merge moves the rows that cannot wait for Clear, in the transaction that links two players.
	Merge(tx *db.Tx, from, into string) error
	// Refresh follows a change to whether a player is Hidden or Retired.
	Refresh(tx *db.Tx, player string) error

	// Withdraw takes a player who has been banned or retired out of what is going on, at a caller's cost.
	Withdraw(payer *Caller, player string) error
	// Renamed follows a change of a player's name, or a link to them.
	Renamed(player string) error
	// LostKey hears that a player has lost a key or an invitation, and so may be unable to get in.
	LostKey(player string) error
}

// Merger is two players who are about to become one.
type Merger struct {
	From, Into Player
	// Matches counts From's, for the preview.
	Matches int
}

// Section is one field of an export's JSON.
type Section struct {
	Name  string
	Value any
}

// List is a Section that is an array even when it is empty.
func List[T any](name string, rows []T) Section { return Section{name, append([]T{}, rows...)} }

// NoHooks does nothing at any event.
type NoHooks struct{}

// CheckMerge implements Hooks.
func (NoHooks) CheckMerge(db.Reader, *Merger) error { return nil }

// Merge implements Hooks.
func (NoHooks) Merge(*db.Tx, string, string) error { return nil }

// Refresh implements Hooks.
func (NoHooks) Refresh(*db.Tx, string) error { return nil }

// Withdraw implements Hooks.
func (NoHooks) Withdraw(*Caller, string) error { return nil }

// Renamed implements Hooks.
func (NoHooks) Renamed(string) error { return nil }

// LostKey implements Hooks.
func (NoHooks) LostKey(string) error { return nil }

// Refresh runs every feature's.
func (r Registry) Refresh(tx *db.Tx, player string) error {
	for _, hooks := range r.Hooks {
		if err := hooks.Refresh(tx, player); err != nil {
			return err
		}
	}
	return nil
}

// Withdraw runs every feature's, even if one fails.
func (r Registry) Withdraw(payer *Caller, player string) error {
	var failures []error
	for _, hooks := range r.Hooks {
		failures = append(failures, hooks.Withdraw(payer, player))
	}
	return errors.Join(failures...)
}

// Renamed has everyone read again wherever a player's name is shown.
func (r Registry) Renamed(player string) error {
	var failures []error
	for _, hooks := range r.Hooks {
		failures = append(failures, hooks.Renamed(player))
	}
	r.Bus.Publish(Topic)
	return errors.Join(failures...)
}

// LostKey runs every feature's. The key is gone either way, so a failure is only logged.
func (r Registry) LostKey(player string) {
	for _, hooks := range r.Hooks {
		_ = r.Report(hooks.LostKey(player))
	}
}

// Export returns all that is stored about the player, but for their matches.
func (a Account) Export() ([]Section, error) {
	if a.Guest() {
		return nil, fault.NoKey()
	}
	me := a.Player()
	keys, err := KeysOf(a.DB, me.ID)
	if err != nil {
		return nil, a.Report(err)
	}
	sections := []Section{{"player", nil}, List("keys", keys)}
	if me.ID != "" {
		sections[0].Value = me
	}
	for _, hooks := range a.Hooks {
		more, err := hooks.Export(a.DB, me.ID)
		if err != nil {
			return nil, a.Report(err)
		}
		sections = append(sections, more...)
	}
	return sections, nil
}
