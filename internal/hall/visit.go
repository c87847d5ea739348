package hall

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/netip"
	"sync/atomic"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/names"
)

// Identity is what the transport has proved about a visitor.
type Identity struct {
	// Fingerprint is that of the key that signed, or empty for a guest.
	Fingerprint string
	Address     netip.Addr
	Admin       bool
	// Meter is nil for a visitor who is not charged.
	Meter Meter
}

// Visit is one session's stay in the hall. Its methods are for one goroutine
// at a time, except Context, Notices and Watching. All its errors are *Error.
type Visit struct {
	hall     *Hall
	store    meteredStore
	id       string
	identity Identity
	since    time.Time
	ctx      context.Context
	end      context.CancelCauseFunc
	mailbox  mailbox

	// player has no ID until the visit first stores something.
	player Player
	stale  atomic.Bool
	bot    bool
	left   bool
	// heard is the last announcement that the visit was given.
	heard   int64
	handles []*Handle
	// watched is the match that is open as a spectator, and lastSeat the last one opened from a seat.
	watched  atomic.Pointer[room]
	lastSeat *room
	guest    guestBook
}

// Enter admits a visitor, who must Leave. It stores nothing. It refuses a
// banned player or address, with the reason; admins pass an address ban, so
// that they cannot lock themselves out.
func (h *Hall) Enter(ctx context.Context, identity Identity) (*Visit, error) {
	identity.Address = identity.Address.Unmap().WithZone("")
	v := &Visit{hall: h, id: rand.Text()[:secretLength], identity: identity, since: h.now(), mailbox: newMailbox()}
	v.store = meteredStore{h.config.Store, cmp.Or[Meter](identity.Meter, unmetered{})}
	v.ctx, v.end = context.WithCancelCause(ctx)
	v.heard = h.orders.latest()
	var err error
	if v.Guest() {
		v.player.Name = "guest-" + h.newCode(4)
		v.showPresence()
	} else {
		h.bus.follow(keyTopic(identity.Fingerprint), v)
		err = v.loadPlayer()
	}
	// Checked once present, so that a ban made meanwhile finds the visit either way.
	if err = cmp.Or(h.safe(err), h.checkBans(v.player.ID, identity)); err != nil {
		v.Leave()
		return nil, err
	}
	return v, nil
}

// Leave ends the visit and closes its handles. Matches go on waiting.
func (v *Visit) Leave() {
	if v.left {
		return
	}
	h := v.hall
	for len(v.handles) > 0 {
		v.handles[0].Close()
	}
	v.left = true
	v.end(nil)
	v.leaveNothing()
	for name := range h.feeds {
		v.Unfollow(name)
	}
	if !v.Guest() {
		h.bus.unfollow(keyTopic(v.identity.Fingerprint), v)
	}
	if v.player.ID != "" {
		h.bus.unfollow(seatsTopic(v.player.ID), v.mailbox)
	}
	v.endPresence()
}

// Context ends with the visit. After a kick or a ban its cause is an *Error.
func (v *Visit) Context() context.Context { return v.ctx }

// Notices says "read again" about an open handle, a followed feed, an
// announcement, the visit's account or its tables.
func (v *Visit) Notices() <-chan struct{} { return v.mailbox }

func (v *Visit) notice(Topic) {
	v.stale.Store(true)
	v.mailbox.wake()
}

// checkPresent refuses a visit that was thrown out.
func (v *Visit) checkPresent() error {
	if cause := context.Cause(v.ctx); CodeOf(cause) != "" {
		return cause
	}
	return nil
}

// Arcade is what the arcade says about itself.
type Arcade struct {
	Name string
	MOTD string
	// Address is how ssh reaches it, as in "example.org -p 2222".
	Address string
	Games   *engine.Catalog
}

// Arcade describes the arcade, without asking the store.
func (v *Visit) Arcade() Arcade {
	config := v.hall.config
	return Arcade{Name: config.Name, MOTD: config.MOTD, Address: config.Address, Games: config.Games}
}

// Watching says that the visit is a spectator of a match in play.
func (v *Visit) Watching() bool {
	r := v.watched.Load()
	return r != nil && r.match.Load().Status == Playing
}

// HasSeat says that the match which the visit last played in waits for it.
func (v *Visit) HasSeat() bool {
	if v.lastSeat == nil {
		return false
	}
	m := v.lastSeat.match.Load()
	seat := m.seatOf(owner{player: v.player.ID, guest: v.id})
	return seat >= 0 && !m.Play.Resigned(seat) && (m.Status == Waiting || m.Status == Playing)
}

// Now is the time by which deadlines are measured.
func (v *Visit) Now() time.Time { return v.hall.now() }

// Guest says that the visitor has no key.
func (v *Visit) Guest() bool { return v.identity.Fingerprint == "" }

// Fingerprint names the key that signed.
func (v *Visit) Fingerprint() string { return v.identity.Fingerprint }

// Name is what the visitor is called.
func (v *Visit) Name() string { return v.me().Name }

// Prefs is what the visitor has chosen.
func (v *Visit) Prefs() Prefs { return v.me().Prefs }

// MarkBot says that a program makes this visit's moves.
func (v *Visit) MarkBot() { v.bot = true }

// me returns the player as last known if the store is away.
func (v *Visit) me() *Player {
	if v.stale.Swap(false) && v.hall.safe(v.loadPlayer()) != nil {
		v.stale.Store(true)
	}
	return &v.player
}

func (v *Visit) owner() owner {
	if v.Guest() {
		return owner{guest: v.id}
	}
	return owner{player: v.me().ID}
}

func (v *Visit) loadPlayer() error {
	player, err := findPlayer(v.hall.store, v.Fingerprint())
	if err == nil {
		v.become(player)
	}
	return err
}

// findPlayer returns the key's player, or else the one that it would become.
func findPlayer(r Reader, fingerprint string) (Player, error) {
	player, err := r.PlayerByKey(fingerprint)
	if !errors.Is(err, ErrMissing) {
		return player, err
	}
	for attempt := 0; ; attempt++ {
		name := names.Suggest(fingerprint, attempt)
		player = Player{Name: name, NameKey: names.Key(name)}
		if _, err := r.PlayerByName(player.NameKey); errors.Is(err, ErrMissing) {
			return player, nil
		} else if err != nil {
			return player, err
		}
	}
}

func (v *Visit) become(player Player) {
	was := v.player
	v.player = player
	if v.left || was.ID == player.ID && was.Name == player.Name {
		return
	}
	if was.ID != player.ID {
		v.followSeats(was.ID, player.ID)
	}
	v.showPresence()
}

// followSeats moves what is kept under the visit's player id to its new one.
func (v *Visit) followSeats(from, to string) {
	if from != "" {
		v.hall.bus.unfollow(seatsTopic(from), v.mailbox)
	}
	if to != "" {
		v.hall.bus.follow(seatsTopic(to), v.mailbox)
	}
	for _, handle := range v.handles {
		handle.room.crowd.add(handle.attendee, -1)
		handle.attendee.who = cmp.Or(to, v.id)
		handle.room.crowd.add(handle.attendee, 1)
	}
}
