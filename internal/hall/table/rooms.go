package table

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/pubsub"
)

// rooms is the matches that somebody on this node has open.
type rooms struct {
	service *Service

	mu   sync.Mutex
	byID map[string]*room
	// waiting has the listed tables at which someone here has sat down to wait.
	waiting map[*room]struct{}
}

func newRooms(s *Service) *rooms {
	all := &rooms{service: s, byID: map[string]*room{}, waiting: map[*room]struct{}{}}
	s.Bus.Follow(delayedTopic, all)
	return all
}

// open returns the room of a match, to be released. known is the match if the
// caller has just made it.
func (all *rooms) open(id string, known *match.Match) (*room, error) {
	all.mu.Lock()
	r := all.byID[id]
	if r == nil {
		r = &room{service: all.service, id: id, attendance: presence.NewAttendance()}
		r.match.Store(known)
		r.stale.Store(known == nil || known.Stored() && known.Kind != match.Solo)
		all.byID[id] = r
		all.service.Bus.Follow(matchTopic(id), r)
	}
	r.users++
	all.mu.Unlock()
	if _, err := r.read(); err != nil {
		r.release()
		return nil, err
	}
	return r, nil
}

func (r *room) release() {
	all := r.service.rooms
	all.mu.Lock()
	defer all.mu.Unlock()
	r.users--
	if r.users == 0 {
		delete(all.byID, r.id)
		delete(all.waiting, r)
		all.service.Bus.Unfollow(matchTopic(r.id), r)
	}
}

// visit runs use in a match's room, with the match as the store has it now.
func (all *rooms) visit(id string, use func(*room) error) error {
	r, err := all.reread(id)
	if err != nil {
		return err
	}
	defer r.release()
	return use(r)
}

// reread is open for someone who may know more than this node has been told.
func (all *rooms) reread(id string) (*room, error) {
	all.mu.Lock()
	if r := all.byID[id]; r != nil {
		r.stale.Store(true)
	}
	all.mu.Unlock()
	return all.open(id, nil)
}

// change commits what edit does to a match.
func (all *rooms) change(payer *account.Caller, id string, edit func(*match.Match) error) error {
	return all.visit(id, func(r *room) error { return r.change(payer, edit) })
}

// keep holds an open room for one more user.
func (all *rooms) keep(r *room) {
	all.mu.Lock()
	defer all.mu.Unlock()
	r.users++
}

func (all *rooms) count() int {
	all.mu.Lock()
	defer all.mu.Unlock()
	return len(all.byID)
}

// unstored returns a guest's solo match, which is nowhere but in its room, or else nil.
func (all *rooms) unstored(id string) *match.Match {
	all.mu.Lock()
	defer all.mu.Unlock()
	if r := all.byID[id]; r != nil {
		if m := r.match.Load(); m != nil && !m.Stored() {
			return m
		}
	}
	return nil
}

// Notice hears that every table's deadline has moved.
func (all *rooms) Notice(topic pubsub.Topic) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, r := range all.byID {
		if m := r.match.Load(); m == nil || m.Kind != match.Solo {
			r.Notice(topic)
		}
	}
}

func (all *rooms) markWaiting(r *room, waiting bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if waiting {
		all.waiting[r] = struct{}{}
	} else {
		delete(all.waiting, r)
	}
}

// attended lists the public and quick tables at which someone sits and waits, on any node, oldest first.
func (all *rooms) attended() ([]match.Header, error) {
	tables, err := all.service.Stored.AttendedElsewhere(all.service.DB)
	if err != nil {
		return nil, err
	}
	all.mu.Lock()
	here := slices.Collect(maps.Keys(all.waiting))
	all.mu.Unlock()
	for _, r := range here {
		// A table that cannot be read is passed over.
		if m, err := r.read(); m.Status != match.Waiting {
			all.markWaiting(r, false)
		} else if err == nil && r.attendance.AnySeated() {
			tables = append(tables, m.Header)
		}
	}
	slices.SortFunc(tables, func(a, b match.Header) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return slices.CompactFunc(tables, func(a, b match.Header) bool { return a.ID == b.ID }), nil
}
