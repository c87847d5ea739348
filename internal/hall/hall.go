// Package hall is the arcade without its faces: players, matches, tables and
// boards, and every rule of who may do what.
//
// A connection calls Enter and gets a Visit, which opens matches as Handles.
// A change is committed, then shown, then noticed: a notice says only "read
// again", so a slow reader holds nobody up.
package hall

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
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
	Log     *slog.Logger
	Clock   clockwork.Clock
	// SteadyClock says that Clock is never stopped or set, so that any step of it is time that players had.
	SteadyClock bool
	// Random gives seeds and codes. It is the system's secure generator unless set.
	Random io.Reader
	// OnMove hears how long each move took, commit included.
	OnMove func(time.Duration)
	// OnMatch hears that this node started (Playing) or ended (Over) a match.
	OnMatch func(game string, status Status)
}

// Hall is one node of an arcade. It is safe for concurrent use.
type Hall struct {
	config  Config
	store   meteredStore
	peers   Peers
	clock   clockwork.Clock
	log     *slog.Logger
	bus     *bus
	feeds   map[Feed]*feed
	lobby   *lobby
	guesses *guesses
	clocks  clocks
	sweeper sweeper
	orders  orders
	opened  time.Time

	failureLog, overloadLog rate.Sometimes

	randomMu sync.Mutex

	mu    sync.Mutex
	rooms map[string]*room
	// waiting has the rooms of listed tables at which someone here has sat down to wait.
	waiting map[*room]struct{}
	visits  map[*Visit]Presence
	people  people

	running context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
}

// New opens a hall and starts its clocks.
func New(config Config) (*Hall, error) {
	config.Name = cmp.Or(config.Name, "Arcade")
	config.Address = cmp.Or(config.Address, "localhost -p 2222")
	config.Random = cmp.Or(config.Random, rand.Reader)
	h := &Hall{
		config:      config,
		store:       meteredStore{config.Store, unmetered{}},
		peers:       cmp.Or[Peers](config.Peers, alone{}),
		clock:       cmp.Or(config.Clock, clockwork.NewRealClock()),
		log:         cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		guesses:     newGuesses(),
		failureLog:  rate.Sometimes{Interval: 10 * time.Second},
		overloadLog: rate.Sometimes{Interval: 10 * time.Second},
		sweeper:     sweeper{swept: map[string]time.Time{}},
		waiting:     map[*room]struct{}{},
		rooms:       map[string]*room{},
		visits:      map[*Visit]Presence{},
	}
	h.opened = h.now()
	h.bus = newBus(h.peers)
	// The lobby hears of a change first, so that those whom a feed wakes find it stale.
	h.lobby = newLobby(h)
	h.feeds = newFeeds(h.bus)
	h.clocks.hall = h
	h.bus.follow(delayedTopic, &h.clocks)
	if err := h.loadOrders(); err != nil {
		return nil, fmt.Errorf("read the bans: %w", err)
	}
	if err := h.clocks.start(); err != nil {
		return nil, fmt.Errorf("resume the clocks: %w", err)
	}
	h.running, h.stop = context.WithCancel(context.Background())
	h.peers.Start(h.bus.deliver, func() {
		h.clocks.interrupted.Store(true)
		h.bus.deliverAll()
	})
	h.work(clocksTopic, h.clocks.run)
	h.work(ordersTopic, h.obeyOrders)
	h.work(retiredTopic, h.clearAllRetired)
	return h, nil
}

// Close stops the clocks. Call it after the last visit has left.
func (h *Hall) Close() {
	h.stop()
	h.workers.Wait()
}

func (h *Hall) clustered() bool { return h.config.Peers != nil }

// retryPause is the wait before background work that failed is tried again.
const retryPause = time.Second

// work runs task now, on each notice of topic, and at the time that task asks
// for, if it is not zero.
func (h *Hall) work(topic Topic, task func() (again time.Time, err error)) {
	wake := newMailbox()
	h.bus.follow(topic, wake)
	h.workers.Go(func() {
		for h.running.Err() == nil {
			again, err := task()
			if err != nil {
				h.logFailure(err)
				again = h.now().Add(retryPause)
			}
			h.sleep(wake, again)
		}
	})
}

func (h *Hall) sleep(wake mailbox, until time.Time) {
	var alarm <-chan time.Time
	if !until.IsZero() {
		// No task asks for longer, so the clock has been set back if until is further off.
		timer := h.clock.NewTimer(min(h.clock.Until(until), max(tick, retryPause)))
		defer timer.Stop()
		alarm = timer.Chan()
		// The clock may have jumped while the timer was being set.
		if !h.clock.Now().Before(until) {
			return
		}
	}
	select {
	case <-h.running.Done():
	case <-wake:
	case <-alarm:
	}
}

// now has the store's precision, so that a match reads back as it was written.
func (h *Hall) now() time.Time { return h.clock.Now().UTC().Truncate(time.Millisecond) }

func (h *Hall) newSeed() dice.Seed {
	h.randomMu.Lock()
	defer h.randomMu.Unlock()
	var seed dice.Seed
	if _, err := io.ReadFull(h.config.Random, seed[:]); err != nil {
		panic(fmt.Errorf("the random generator failed: %w", err))
	}
	return seed
}
