package codes

import (
	"cmp"
	"errors"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"arcade.example/arcade/internal/fault"
)

const (
	// Wrong codes are allowed in a burst, and then one every guessEvery.
	guessesPerKey     = 10
	guessesPerAddress = 100
	guessEvery        = 30 * time.Second
	// guessersTracked bounds the memory of who has guessed.
	guessersTracked = 10000
)

// Guesses limits wrong codes by key and by address.
type Guesses struct {
	mu       sync.Mutex
	guessers *simplelru.LRU[string, *rate.Limiter]
}

// NewGuesses returns limits that nobody has used.
func NewGuesses() *Guesses {
	// NewLRU fails only for a size below 1.
	guessers, _ := simplelru.NewLRU[string, *rate.Limiter](guessersTracked, nil)
	return &Guesses{guessers: guessers}
}

// allow says whether the guesser may try, and charges for wrong guesses.
func (g *Guesses) allow(guesser string, burst, wrong int, now time.Time) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	limiter, known := g.guessers.Get(guesser)
	if !known && wrong == 0 {
		return true
	}
	if !known {
		limiter = rate.NewLimiter(rate.Every(guessEvery), burst)
		g.guessers.Add(guesser, limiter)
	}
	limiter.ReserveN(now, wrong)
	return limiter.TokensAt(now) >= 1
}

// Try runs a look-up by code, unless the key or its address has guessed wrong
// too often. A guest's key is "". A look-up is wrong if it returns fault.ErrMissing.
func (g *Guesses) Try(key string, address netip.Prefix, now time.Time, lookUp func() error) error {
	allow := func(wrong int) bool {
		byKey := g.allow(cmp.Or(key, "guest at "+address.String()), guessesPerKey, wrong, now)
		return g.allow(address.String(), guessesPerAddress, wrong, now) && byKey
	}
	if !allow(0) {
		return fault.Refuse(fault.TooMany, "Too many wrong codes. Wait a minute and try again.")
	}
	err := lookUp()
	if errors.Is(err, fault.ErrMissing) {
		allow(1)
	}
	return err
}
