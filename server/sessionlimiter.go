package server

import (
	"maps"
	"slices"
	"sync"
)

// sessionLimiter bounds the running sessions, in all and for each key.
type sessionLimiter struct {
	maxTotal, maxPerKey int

	mu    sync.Mutex
	byKey map[string][]*channel // oldest first; guests are not listed
	all   map[*channel]identity
}

// join admits a session, ending the key's oldest if it has too many. An admin
// gets into a full arcade, to be able to do something about it.
func (l *sessionLimiter) join(ch *channel, who identity) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if own := l.byKey[who.fingerprint]; len(own) >= l.maxPerKey {
		own[0].end(errReplaced)
		l.remove(own[0])
	} else if len(l.all) >= l.maxTotal && !who.admin {
		return errFull
	}
	l.all[ch] = who
	if who.fingerprint != "" {
		l.byKey[who.fingerprint] = append(l.byKey[who.fingerprint], ch)
	}
	return nil
}

func (l *sessionLimiter) leave(ch *channel) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(ch)
}

func (l *sessionLimiter) remove(ch *channel) {
	who, ok := l.all[ch]
	if !ok {
		return
	}
	delete(l.all, ch)
	rest := slices.DeleteFunc(l.byKey[who.fingerprint], func(other *channel) bool { return other == ch })
	if len(rest) == 0 {
		delete(l.byKey, who.fingerprint)
	} else {
		l.byKey[who.fingerprint] = rest
	}
}

func (l *sessionLimiter) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.all)
}

// endIf ends each session for which check returns an error.
func (l *sessionLimiter) endIf(check func(identity) error) {
	l.mu.Lock()
	// check may ask the store, which must not hold up new sessions.
	all := maps.Clone(l.all)
	l.mu.Unlock()
	for ch, who := range all {
		if err := check(who); err != nil {
			ch.end(err)
		}
	}
}
