package codes

import (
	"cmp"
	"errors"
	"net/netip"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/throttle"
)

// Wrong codes are allowed in a burst, and then one every guessEvery.
const (
	guessesPerKey     = 10
	guessesPerAddress = 100
	guessEvery        = 30 * time.Second
)

// Guesses limits wrong codes by key and by address.
type Guesses struct{ byKey, byAddress *throttle.Throttle }

// NewGuesses returns limits that nobody has used.
func NewGuesses() *Guesses {
	return &Guesses{throttle.New(guessesPerKey, guessEvery), throttle.New(guessesPerAddress, guessEvery)}
}

// Try runs a look-up by code, unless the key or its address has guessed wrong
// too often. A guest's key is "". A look-up is wrong if it returns fault.ErrMissing.
func (g *Guesses) Try(key string, network netip.Prefix, now time.Time, lookUp func() error) error {
	address := network.String()
	key = cmp.Or(key, "guest at "+address)
	if !g.byKey.Ready(key, now) || !g.byAddress.Ready(address, now) {
		return fault.Refuse(fault.TooMany, "Too many wrong codes. Wait a minute and try again.")
	}
	err := lookUp()
	if errors.Is(err, fault.ErrMissing) {
		g.byKey.Spend(key, now)
		g.byAddress.Spend(address, now)
	}
	return err
}
