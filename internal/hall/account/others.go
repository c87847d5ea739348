package account

import (
	"errors"
	"strings"

	"arcade.example/arcade/internal/fault"
)

// newcomersSought is how many of the other nodes' visits are searched for a name that is not stored.
const newcomersSought = 100

// Person is a stored player, or else a visitor who is online and has stored nothing.
type Person struct {
	Player
	// fingerprint is set for a visitor who could be stored.
	fingerprint string
}

// Guest says that the person has no key.
func (p Person) Guest() bool { return p.ID == "" && p.fingerprint == "" }

// FindPerson looks among the stored players, and then among those online.
func (c *Caller) FindPerson(name string) (Person, error) {
	name = strings.TrimSpace(name)
	player, err := FindByName(c.DB, name)
	if !errors.Is(err, fault.ErrMissing) {
		return Person{Player: player}, c.Report(err)
	}
	visit, found, err := c.Present.Called(name, newcomersSought)
	if err != nil {
		return Person{}, c.Report(err)
	}
	if !found {
		return Person{}, fault.Refuse(fault.NotFound, "No player has that name. The lobby lists who is here.")
	}
	return Person{Player{ID: visit.Player, Name: visit.Name}, visit.Fingerprint}, nil
}

// Other finds a player who is not the caller, for a row that refers to both. It stores either if they are new.
func (c *Caller) Other(name string) (Player, error) {
	if c.Guest() {
		return Player{}, fault.NoKey()
	}
	other, err := c.FindPerson(name)
	switch {
	case err != nil:
		return Player{}, err
	case other.Name == c.Name():
		return Player{}, fault.Refuse(fault.Forbidden, "That is you.")
	case other.Guest():
		return Player{}, fault.Refuse(fault.Forbidden, "%s is a guest, and so cannot be challenged or blocked.", other.Name)
	case other.ID == "":
		other.Player, err = c.editKey(other.fingerprint, changeNothing)
		if err != nil {
			return Player{}, c.Report(err)
		}
	}
	_, err = c.Enrol()
	return other.Player, err
}
