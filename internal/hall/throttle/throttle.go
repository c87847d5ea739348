// Package throttle limits how often each of many keys may do something, on one node.
package throttle

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// keysTracked bounds a throttle's memory. The key that has rested longest is forgotten first.
const keysTracked = 10000

// Throttle gives each key a burst, and then one more go at an interval. It is safe for concurrent use.
type Throttle struct {
	burst int
	every time.Duration

	mu   sync.Mutex
	keys *simplelru.LRU[string, *rate.Limiter]
}

// New returns a throttle that nobody has used.
func New(burst int, every time.Duration) *Throttle {
	// NewLRU fails only for a size below 1.
	keys, _ := simplelru.NewLRU[string, *rate.Limiter](keysTracked, nil)
	return &Throttle{burst: burst, every: every, keys: keys}
}

// Ready says that the key has a go left.
func (t *Throttle) Ready(key string, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	limiter, known := t.keys.Get(key)
	return !known || limiter.TokensAt(now) >= 1
}

// Spend uses a go, and leaves the key in debt if it has none.
func (t *Throttle) Spend(key string, now time.Time) { t.limiter(key).ReserveN(now, 1) }

// Allow uses a go if the key has one.
func (t *Throttle) Allow(key string, now time.Time) bool { return t.limiter(key).AllowN(now, 1) }

func (t *Throttle) limiter(key string) *rate.Limiter {
	t.mu.Lock()
	defer t.mu.Unlock()
	limiter, known := t.keys.Get(key)
	if !known {
		limiter = rate.NewLimiter(rate.Every(t.every), t.burst)
		t.keys.Add(key, limiter)
	}
	return limiter
}
