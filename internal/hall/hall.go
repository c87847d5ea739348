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
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"

	"arcade.example/arcade/engine/dice"
)

// Config is what a hall needs. Only Store is required.
type Config struct {
	Store Store
	// Peers is nil for an arcade of one node.
	Peers Peers
	Name  string
	// MOTD is the message of the day.
	MOTD string
	// Address is how a friend's ssh reaches the arcade, as in "example.org -p 2222".
	Address string
	Log     *slog.Logger
	Clock   clockwork.Clock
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
	lobby   *lobby
	guesses *guesses
	orders  orders
	opened  time.Time

	failureLog rate.Sometimes
	// interrupted says that play may have been impossible since the last pulse.
	interrupted atomic.Bool
	// pulsed is this node's last pulse. Only the clocks use it.
	pulsed time.Time

	randomMu sync.Mutex

	mu     sync.Mutex
	rooms  map[string]*room
	visits map[*Visit]Presence

	stop    context.CancelFunc
	workers sync.WaitGroup
}

// New opens a hall and starts its clocks.
func New(config Config) (*Hall, error) {
	config.Name = cmp.Or(config.Name, "Arcade")
	config.Address = cmp.Or(config.Address, "localhost -p 2222")
	config.Random = cmp.Or(config.Random, rand.Reader)
	h := &Hall{
		config:     config,
		store:      meteredStore{config.Store, unmetered{}},
		peers:      cmp.Or[Peers](config.Peers, alone{}),
		clock:      cmp.Or(config.Clock, clockwork.NewRealClock()),
		log:        cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		guesses:    newGuesses(),
		failureLog: rate.Sometimes{Interval: 10 * time.Second},
		rooms:      map[string]*room{},
		visits:     map[*Visit]Presence{},
	}
	h.opened = h.now()
	h.bus = newBus(h.peers)
	h.lobby = &lobby{hall: h}
	if err := h.loadOrders(); err != nil {
		return nil, fmt.Errorf("read the bans: %w", err)
	}
	if err := h.resumeClocks(); err != nil {
		return nil, fmt.Errorf("resume the clocks: %w", err)
	}
	h.peers.Start(h.bus.deliver, func() {
		h.interrupted.Store(true)
		h.bus.deliverAll()
	})
	ctx, stop := context.WithCancel(context.Background())
	h.stop = stop
	h.work(ctx, clocksTopic, h.runClocks)
	h.work(ctx, ordersTopic, h.obeyOrders)
	return h, nil
}

// Close stops the clocks. Call it after the last visit has left.
func (h *Hall) Close() {
	h.stop()
	h.workers.Wait()
}

// retryPause is the wait before background work that failed is tried again.
const retryPause = time.Second

// work runs task now, on each notice of topic, and at the time that task asks
// for, if it is not zero.
func (h *Hall) work(ctx context.Context, topic Topic, task func() (again time.Time, err error)) {
	wake := newMailbox()
	h.bus.follow(topic, wake)
	h.workers.Go(func() {
		for ctx.Err() == nil {
			again, err := task()
			if err != nil {
				h.logFailure(err)
				again = h.now().Add(retryPause)
			}
			h.sleep(ctx, wake, again)
		}
	})
}

func (h *Hall) sleep(ctx context.Context, wake mailbox, until time.Time) {
	var alarm <-chan time.Time
	if !until.IsZero() {
		timer := h.clock.NewTimer(h.clock.Until(until))
		defer timer.Stop()
		alarm = timer.Chan()
		// The clock may have jumped while the timer was being set.
		if !h.clock.Now().Before(until) {
			return
		}
	}
	select {
	case <-ctx.Done():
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
