package hall

import (
	"errors"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// codeAlphabet has 32 characters and none that read like another.
const codeAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"

func (h *Hall) newCode(length int) string {
	random := h.newSeed()
	code := random[:length]
	for i, b := range code {
		code[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	return string(code)
}

func (h *Hall) newID() string { return strings.ToLower(h.newCode(secretLength)) }

// tidyCode forgives the ways in which people type a code. It returns "" for
// what cannot be one, so that no stray bytes reach the store.
func tidyCode(typed string) string {
	code := strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), ""))
	if len(code) > secretLength || strings.Trim(code, codeAlphabet) != "" {
		return ""
	}
	return code
}

func tidyID(typed string) string { return strings.ToLower(tidyCode(typed)) }

// guesses limits wrong codes by key and by address.
type guesses struct {
	mu       sync.Mutex
	guessers *simplelru.LRU[string, *rate.Limiter]
}

func newGuesses() *guesses {
	// NewLRU fails only for a size below 1.
	guessers, _ := simplelru.NewLRU[string, *rate.Limiter](guessersTracked, nil)
	return &guesses{guessers: guessers}
}

// allow says whether the guesser may try, and charges for wrong guesses.
func (g *guesses) allow(guesser string, burst, wrong int, now time.Time) bool {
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

// guess runs a look-up by code, unless the visitor has guessed wrong too often.
func (v *Visit) guess(lookUp func() error) error {
	h := v.hall
	allow := func(wrong int) bool {
		guesser := v.identity.Fingerprint
		if v.Guest() {
			guesser = "guest at " + NetworkOf(v.identity.Address).String()
		}
		byKey := h.guesses.allow(guesser, guessesPerKey, wrong, h.now())
		return h.guesses.allow(NetworkOf(v.identity.Address).String(), guessesPerAddress, wrong, h.now()) && byKey
	}
	if !allow(0) {
		return refuse(TooMany, "Too many wrong codes. Wait a minute and try again.")
	}
	err := lookUp()
	if errors.Is(err, ErrMissing) {
		allow(1)
	}
	return err
}

// NetworkOf is what counts as one address: an IPv4 address, or an IPv6 /64.
func NetworkOf(address netip.Addr) netip.Prefix {
	address = address.Unmap().WithZone("")
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}
