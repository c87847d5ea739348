// Package hall is the arcade without its faces. It keeps the rooms, the tables
// and the lobby, and puts together the parts that keep everything else.
//
// A connection calls Enter and gets a Visit, which opens matches as Handles.
// A change is committed, then shown, then noticed.
package hall

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/clocks"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/throttle"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/pubsub"
)

// Config is what a hall needs. Only Store and Games are required.
type Config struct {
	Store Store
	Games *engine.Catalog
	// Peers is nil for an arcade of one node.
	Peers Peers
	Name  string
	// MOTD is the message of the day.
	MOTD string
	// Address is how a friend's ssh reaches the arcade, as in "example.org -p 2222".
	Address string
	// Zone is where the daily's day begins. It is UTC unless set.
	Zone *time.Location
	// KeepBotMatches is the age at which a match with no person in it is deleted. Zero is never.
	KeepBotMatches time.Duration
	// Chat is chat.Phrases unless set.
	Chat  chat.Mode
	Log   *slog.Logger
	Clock clockwork.Clock
	// SteadyClock says that Clock is never stopped or set, so that any step of it is time that players had.
	SteadyClock bool
	// Random gives seeds and codes. It is the system's secure generator unless set.
	Random io.Reader
	// OnMove hears how long each move took, commit included.
	OnMove func(time.Duration)
	// OnMatch hears that this node started (Playing) or ended (Over) a match.
	OnMatch func(game string, status match.Status)
}

// Hall is one node of an arcade. It is safe for concurrent use.
type Hall struct {
	// Boards and Calendar read results, for anyone.
	Boards   *ranking.Boards
	Calendar *daily.Calendar
	// Invitations is for the transport, before there is a visit.
	Invitations *moderation.Invitations

	config Config
	store  meteredStore
	peers  Peers
	opened time.Time
	// report passes a refusal on, and logs a failure of the store and turns it into one.
	report func(error) error

	bus         *pubsub.Bus
	workers     *pubsub.Workers
	codes       *codes.Source
	guesses     *codes.Guesses
	present     *presence.Registry
	accounts    *account.Registry
	enforcer    *moderation.Enforcer
	clocks      *clocks.Clocks
	tournaments *tournament.Service
	director    *tournament.Director
	rooms       *rooms
	lobby       *lobby
	feeds       map[Feed]*pubsub.Audience
	chat        *chat.Service
	directory   *social.Directory
	// getsIn is nil until SetAccess.
	getsIn func(fingerprint string) bool
	// challenges limits how often one player makes one.
	challenges *throttle.Throttle
	// links counts the players who have been linked or deleted, each of whom may be in anyone's blocks.
	links pubsub.Counter
}

// New opens a hall and starts its clocks.
func New(config Config) (*Hall, error) {
	config.Name = cmp.Or(config.Name, "Arcade")
	config.Address = cmp.Or(config.Address, "localhost -p 2222")
	config.Clock = cmp.Or(config.Clock, clockwork.NewRealClock())
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	h := &Hall{config: config, store: meteredStore{config.Store, unmetered{}}, peers: cmp.Or[Peers](config.Peers, alone{})}
	h.assemble()
	if err := h.enforcer.Load(); err != nil {
		return nil, fmt.Errorf("read the bans: %w", err)
	}
	if err := h.clocks.Start(); err != nil {
		return nil, fmt.Errorf("resume the clocks: %w", err)
	}
	if err := h.tournaments.StartGrace(); err != nil {
		return nil, fmt.Errorf("resume the leagues: %w", err)
	}
	h.peers.Start(h.bus.Deliver, func() {
		// The database or another node has been away.
		h.clocks.Interrupt()
		_ = h.report(h.tournaments.StartGrace())
		h.bus.DeliverAll()
	})
	h.workers = pubsub.NewWorkers(h.bus, config.Clock, func(err error) { _ = h.report(err) })
	h.workers.Go(clocks.Topic, h.clocks.Run)
	h.workers.Go(tournament.Topic, h.director.Run)
	h.workers.Go(moderation.Topic, h.enforcer.Enforce)
	h.workers.Go(account.RetiredTopic, h.accounts.ClearRetired)
	h.startPruning()
	h.workers.Go(chat.SweepTopic, h.chat.Sweep)
	h.workers.Go(progress.BacklogTopic, progress.Catchup{Games: config.Games, Store: h.store, Update: updateAs[progress.Tx](h.store.Update)}.Run)
	return h, nil
}

// assemble makes the parts, and gives each what it needs of the others.
func (h *Hall) assemble() {
	config := h.config
	h.opened = h.now()
	h.bus = pubsub.NewBus(h.peers)
	h.codes, h.guesses = codes.NewSource(cmp.Or(config.Random, rand.Reader)), codes.NewGuesses()
	h.present = presence.NewRegistry(h.bus, h.peers)
	h.rooms = newRooms(h)
	h.clocks = &clocks.Clocks{
		Store: h.store, Now: h.now, Steady: config.SteadyClock, Log: config.Log,
		Update:  updateAs[clocks.Tx](h.store.Update),
		Expire:  h.expire,
		Delayed: func() { h.bus.Publish(delayedTopic) },
	}
	h.report = fault.NewReporter(config.Log, h.clocks.Doubt).Report
	h.accounts = &account.Registry{
		Store: checks{h.store, h}, Update: h.accountUpdate(h.store), Bus: h.bus, Codes: h.codes, Now: h.now, Report: h.report,
		NewcomerCalled: h.present.NewcomerCalled, Renamed: h.tellRenamed, Withdraw: h.withdrawal(h.store),
		LostKey: func(player string) { _ = h.report(h.withdrawIfShutOut(player)) },
		Cleared: func() {
			// A match with only guests left in it has been given a deadline.
			h.bus.Publish(clocks.Topic)
			h.bus.Publish(linksTopic)
			h.bus.Deliver(progress.BacklogTopic)
		},
	}
	h.Boards = &ranking.Boards{
		Store: h.store, Games: config.Games, Now: h.now, Report: h.report,
		Update: updateAs[ranking.Tx](h.store.Update),
	}
	h.enforcer = &moderation.Enforcer{Store: h.store, Present: h.present, Now: h.now}
	h.assembleHosting()
	h.Calendar = daily.NewCalendar(daily.Config{
		Games: config.Games, Zone: cmp.Or(config.Zone, time.UTC), Clock: config.Clock, Store: h.store,
		Update: updateAs[daily.Tx](h.store.Update), NewSeed: h.codes.Seed, Bus: h.bus, Report: h.report,
	})
	h.assembleTournaments()
	// The lobby hears of a change first, so that those whom a feed wakes find it stale.
	h.lobby = newLobby(h)
	h.feeds = newFeeds(h.bus)
	h.assemblePeople()
}

// Games is the catalog that the hall was given.
func (h *Hall) Games() *engine.Catalog { return h.config.Games }

// Close stops the clocks. Call it after the last visit has left.
func (h *Hall) Close() {
	h.workers.Stop()
	h.director.Close()
	if h.clustered() {
		// The other nodes go on, and must wait for those who were playing here.
		_ = h.report(h.tournaments.StartGrace())
	}
	h.chat.Close()
	h.Calendar.Close()
}

func (h *Hall) clustered() bool { return h.config.Peers != nil }

// now has the store's precision, so that a match reads back as it was written.
func (h *Hall) now() time.Time { return h.config.Clock.Now().UTC().Truncate(time.Millisecond) }
