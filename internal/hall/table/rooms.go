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
	rs := &rooms{service: s, byID: map[string]*room{}, waiting: map[*room]struct{}{}}
	s.Bus.Follow(delayedTopic, rs)
	return rs
}

// open returns the room of a match, to be released. known is the match if the
// caller has just made it.
func (rs *rooms) open(id string, known *match.Match) (*room, error) {
	rs.mu.Lock()
	r := rs.byID[id]
	if r == nil {
		r = &room{service: rs.service, id: id, attendance: presence.NewAttendance()}
		r.match.Store(known)
		r.stale.Store(known == nil || known.Stored() && known.Kind != match.Solo)
		rs.byID[id] = r
		rs.service.Bus.Follow(matchTopic(id), r)
	}
	r.users++
	rs.mu.Unlock()
	if _, err := r.read(); err != nil {
		r.release()
		return nil, err
	}
	return r, nil
}

func (r *room) release() {
	rs := r.service.rooms
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r.users--
	if r.users == 0 {
		delete(rs.byID, r.id)
		delete(rs.waiting, r)
		rs.service.Bus.Unfollow(matchTopic(r.id), r)
	}
}

// use runs work in a match's room, with the match as the database has it now.
func (rs *rooms) use(id string, work func(*room) error) error {
	r, err := rs.reread(id)
	if err != nil {
		return err
	}
	defer r.release()
	return work(r)
}

// reread is open, but reads the match afresh: the caller may know of a change whose notice has not come yet.
func (rs *rooms) reread(id string) (*room, error) {
	rs.mu.Lock()
	if r := rs.byID[id]; r != nil {
		r.stale.Store(true)
	}
	rs.mu.Unlock()
	return rs.open(id, nil)
}

// change commits what edit does to a match.
func (rs *rooms) change(payer *account.Caller, id string, edit func(*match.Match) error) error {
	return rs.use(id, func(r *room) error { return r.change(payer, edit) })
}

// keep holds an open room for one more user.
func (rs *rooms) keep(r *room) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r.users++
}

func (rs *rooms) count() int {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return len(rs.byID)
}

// unstored returns a guest's solo match, which is nowhere but in its room, or else nil.
func (rs *rooms) unstored(id string) *match.Match {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r := rs.byID[id]; r != nil {
		if m := r.match.Load(); m != nil && !m.Stored() {
			return m
		}
	}
	return nil
}

// Notice hears that every table's deadline has moved.
func (rs *rooms) Notice(topic pubsub.Topic) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, r := range rs.byID {
		if m := r.match.Load(); m == nil || m.Kind != match.Solo {
			r.Notice(topic)
		}
	}
}

func (rs *rooms) markWaiting(r *room, waiting bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if waiting {
		rs.waiting[r] = struct{}{}
	} else {
		delete(rs.waiting, r)
	}
}

// attended lists the public and quick tables at which someone sits and waits, on any node, oldest first.
func (rs *rooms) attended() ([]match.Header, error) {
	tables, err := rs.service.Stored.AttendedElsewhere(rs.service.DB)
	if err != nil {
		return nil, err
	}
	rs.mu.Lock()
	here := slices.Collect(maps.Keys(rs.waiting))
	rs.mu.Unlock()
	for _, r := range here {
		// A table that cannot be read is passed over.
		if m, err := r.read(); m.Status != match.Waiting {
			rs.markWaiting(r, false)
		} else if err == nil && r.attendance.AnySeated() {
			tables = append(tables, m.Header)
		}
	}
	slices.SortFunc(tables, func(a, b match.Header) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return slices.CompactFunc(tables, func(a, b match.Header) bool { return a.ID == b.ID }), nil
}
