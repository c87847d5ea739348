package hall

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/export"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/inbox"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/pubsub"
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

// Visit is one session's stay in the hall. It and its parts are for one goroutine
// at a time, except Context, Notices and Watching. All their errors are *fault.Error.
type Visit struct {
	Account  *account.Account
	Tables   Tables
	Matches  Matches
	Daily    Daily
	Progress Progress
	People   *social.People
	Inbox    *inbox.Inbox

	hall     *Hall
	store    meteredStore
	id       string
	identity Identity
	since    time.Time
	ctx      context.Context
	end      context.CancelCauseFunc
	mailbox  pubsub.Mailbox

	// player is the one under which the visit is present and follows its seats.
	player account.Player
	bot    bool
	left   bool
	// heard is the last announcement that the visit was given.
	heard   int64
	handles []*Handle
	// watched is the match that is open as a spectator, and lastSeat the last one opened from a seat.
	watched  atomic.Pointer[room]
	lastSeat *room
	// attending counts the tournaments that are open.
	attending atomic.Int32
	guest     guestBook
	// lastSeriesHeard keeps a rematch from telling its table's chat again.
	lastSeries      string
	lastSeriesHeard *int64
	// follower hears of the visitor's seats and blocks.
	follower follower
}

// Enter admits a visitor, who must Leave. It stores nothing. It refuses a
// banned player or address, with the reason.
func (h *Hall) Enter(ctx context.Context, identity Identity) (_ *Visit, err error) {
	identity.Address = identity.Address.Unmap().WithZone("")
	v := &Visit{hall: h, id: rand.Text()[:codes.SecretLength], identity: identity, since: h.now(), mailbox: pubsub.NewMailbox()}
	v.store = meteredStore{h.config.Store, cmp.Or[Meter](identity.Meter, unmetered{})}
	v.ctx, v.end = context.WithCancelCause(ctx)
	v.heard = h.enforcer.Latest()
	v.guest.owner = match.Owner{Guest: v.id}
	v.Tables, v.Matches = Tables{h, v}, Matches{h, v.owner, &v.guest}
	v.Daily, v.Progress, v.Inbox = Daily{h.Calendar, v}, Progress{v}, v.newInbox()
	if v.follower.visit = v; identity.Fingerprint == "" {
		v.follower.follow(v.id)
	}
	v.Account, err = h.accounts.Open(account.Visitor{
		Fingerprint: identity.Fingerprint, Since: v.since, Mailbox: v.mailbox,
		Update: h.accountUpdate(v.store), AwaitTurn: v.store.meter.AwaitTurn, Withdraw: h.withdrawal(v.store),
		CheckPresent: v.checkPresent, Guess: v.guess, Changed: v.becomePlayer,
	})
	v.People = v.newPeople()
	// Checked once present, so that a ban made meanwhile finds the visit either way.
	if err = cmp.Or(err, h.enforcer.Check(v.player.ID, identity.Address, identity.Admin)); err != nil {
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
	v.guest.giveUpSeats(v.Tables)
	for name := range h.feeds {
		v.Unfollow(name)
	}
	v.Account.Close()
	v.follower.follow("")
	h.present.Remove(v.id)
}

// Context ends with the visit. After a kick or a ban its cause is a *fault.Error.
func (v *Visit) Context() context.Context { return v.ctx }

// Notices says "read again" about an open handle, a followed feed, an
// announcement, an open talk, the visit's account or its inbox.
func (v *Visit) Notices() <-chan struct{} { return v.mailbox }

// checkPresent refuses a visit that was thrown out.
func (v *Visit) checkPresent() error {
	if cause := context.Cause(v.ctx); fault.CodeOf(cause) != "" {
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
	return Arcade{Name: config.Name, MOTD: v.hall.enforcer.MOTD(config.MOTD), Address: config.Address, Games: config.Games}
}

// Watching says that the visit is a spectator of a match in play, or has a tournament open.
func (v *Visit) Watching() bool {
	r := v.watched.Load()
	return r != nil && r.match.Load().Status == match.Playing || v.attending.Load() > 0
}

// HasSeat says that the match which the visit last played in waits for it.
func (v *Visit) HasSeat() bool {
	if v.lastSeat == nil {
		return false
	}
	m := v.lastSeat.match.Load()
	seat := m.SeatOf(match.Owner{Player: v.player.ID, Guest: v.id})
	return seat >= 0 && !m.Play.Resigned(seat) && (m.Status == match.Waiting || m.Status == match.Playing)
}

// Now is the time by which deadlines are measured.
func (v *Visit) Now() time.Time { return v.hall.now() }

// MarkBot says that a program makes this visit's moves.
func (v *Visit) MarkBot() { v.bot = true }

// Announcements returns what admins have announced since it was last called.
func (v *Visit) Announcements() []string { return v.hall.enforcer.Announcements(&v.heard) }

// Scores returns a board, with the visitor's own row.
func (v *Visit) Scores(q ranking.ScoresQuery) (ranking.Board, error) {
	return v.hall.Boards.Scores(q, v.viewer())
}

// Profile returns the visitor's record. A guest's covers this visit.
func (v *Visit) Profile() (ranking.Profile, error) { return v.hall.Boards.Profile(v.viewer()) }

func (v *Visit) viewer() ranking.Viewer {
	tallies := slices.Collect(maps.Values(v.guest.current().tallies))
	return ranking.Viewer{Player: v.Account.Player(), Fingerprint: v.identity.Fingerprint, Tallies: tallies, Exempt: v.store.meter.Exempt}
}

// Export returns all that is stored about the player.
func (v *Visit) Export() (export.Data, error) {
	if v.Account.Guest() {
		return export.Data{}, fault.NoKey()
	}
	return export.Reader{Store: v.store, Report: v.hall.report, Now: v.Now()}.Of(v.Account.Player())
}

// Admin is the one check that a visitor is an admin.
func (v *Visit) Admin() (*moderation.Admin, error) {
	if !v.identity.Admin || v.Account.Guest() {
		return nil, fault.Refuse(fault.Forbidden, "That is for this arcade's admins.")
	}
	h := v.hall
	return &moderation.Admin{
		Enforcer: h.enforcer, Me: v.Account, Accounts: h.accounts, Report: h.report, Log: h.config.Log,
		Opened: h.opened, OpenMatches: h.rooms.count, Withdraw: h.withdrawal(v.store), EraseTalk: h.chat.Erase, DatabaseSize: h.store.Size,
		Update: func(change func(moderation.Tx) error) error {
			return v.store.Update(func(tx Tx) error { return change(belongings{tx, h}) })
		},
	}, nil
}

func (v *Visit) owner() match.Owner {
	if v.Account.Guest() {
		return v.guest.owner
	}
	return match.Owner{Player: v.Account.Player().ID}
}

// guess runs a look-up by code, unless the visitor has guessed wrong too often.
func (v *Visit) guess(lookUp func() error) error {
	return v.hall.guesses.Try(v.identity.Fingerprint, presence.NetworkOf(v.identity.Address), v.Now(), lookUp)
}

// becomePlayer follows a change of the account's id or name.
func (v *Visit) becomePlayer(was, now account.Player) {
	if v.left {
		return
	}
	if v.player = now; was.ID != now.ID {
		v.followSeats(now.ID)
	}
	v.showPresence()
	// An invitation goes with a key that is unlinked or deleted.
	if was.ID != "" && was.ID != now.ID && v.hall.getsIn != nil && !v.hall.getsIn(v.identity.Fingerprint) {
		v.end(fault.Refuse(fault.Forbidden, "This arcade is for invited keys only, and this key no longer gets in."))
	}
}

// followSeats moves what is kept under the visit's player id to its new one.
func (v *Visit) followSeats(to string) {
	v.follower.follow(to)
	for _, handle := range v.handles {
		handle.room.attendance.Add(handle.attendee, -1)
		handle.attendee.Who = cmp.Or(to, v.id)
		handle.room.attendance.Add(handle.attendee, 1)
	}
}

// showPresence tells everyone who the visit is, and which table it has open.
func (v *Visit) showPresence() {
	p := presence.Presence{
		Visit: v.id, Player: v.player.ID, Name: v.player.Name,
		Fingerprint: v.identity.Fingerprint, Address: v.identity.Address.String(), Since: v.since,
	}
	for _, handle := range v.handles {
		if handle.room.match.Load().Kind != match.Solo {
			p.Match = handle.room.id
		}
	}
	v.hall.present.Put(presence.Local{
		Presence: p, NameKey: v.player.NameKey, Addr: v.identity.Address, Admin: v.identity.Admin, Mailbox: v.mailbox, End: v.end,
	})
}
