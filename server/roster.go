package server

import (
	"slices"
	"sync"
)

// roster counts the running sessions, in all and for each key.
type roster struct {
	maxTotal, maxPerKey int

	mu    sync.Mutex
	byKey map[string][]*channel // oldest first; guests are not listed
	all   map[*channel]identity
}

// join admits a session, ending the key's oldest if it has too many. An admin
// gets into a full arcade, to be able to do something about it.
func (r *roster) join(ch *channel, who identity) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if own := r.byKey[who.fingerprint]; len(own) >= r.maxPerKey {
		own[0].end(errReplaced)
		r.remove(own[0])
	} else if len(r.all) >= r.maxTotal && !who.admin {
		return errFull
	}
	r.all[ch] = who
	if who.fingerprint != "" {
		r.byKey[who.fingerprint] = append(r.byKey[who.fingerprint], ch)
	}
	return nil
}

func (r *roster) leave(ch *channel) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.remove(ch)
}

func (r *roster) remove(ch *channel) {
	who, ok := r.all[ch]
	if !ok {
		return
	}
	delete(r.all, ch)
	rest := slices.DeleteFunc(r.byKey[who.fingerprint], func(other *channel) bool { return other == ch })
	if len(rest) == 0 {
		delete(r.byKey, who.fingerprint)
	} else {
		r.byKey[who.fingerprint] = rest
	}
}

func (r *roster) count() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.all)
}

// endIf ends each session for which judge returns an error.
func (r *roster) endIf(judge func(identity) error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for ch, who := range r.all {
		if err := judge(who); err != nil {
			ch.end(err)
		}
	}
}
