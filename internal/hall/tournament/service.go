package tournament

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/throttle"
	"arcade.example/arcade/internal/pubsub"
)

const (
	// Topic is a change to some tournament, which may let it take a step.
	Topic pubsub.Topic = "tournaments"
	// ListTopic is a change to the list of public ones.
	ListTopic pubsub.Topic = "tournament-list"
)

func topicOf(code string) pubsub.Topic { return pubsub.Topic("tournament/" + code) }

// Tell publishes a committed change to a tournament.
func Tell(bus *pubsub.Bus, code string) {
	bus.Publish(topicOf(code))
	bus.Publish(Topic)
}

const (
	// pastListed is how many finished ones are listed, after at most openListed others.
	pastListed, openListed = 5, 20
	// standingsRest is the shortest time between two updates of live standings.
	standingsRest = 250 * time.Millisecond
	// One address may create tournaments in a burst, and then one every createEvery.
	createBurst, createEvery = 20, time.Minute
)

// Table is a match for the hall to start. Then runs in the transaction that stores it, and its error undoes that.
type Table struct {
	Tournament Tournament
	Game       engine.Game
	Players    []string
	Then       func(tx Tx, m *match.Match) error
}

// Config is what tournaments need of the hall.
type Config struct {
	Games  *engine.Catalog
	Store  Reader
	Update func(change func(Tx) error) error
	Bus    *pubsub.Bus
	Clock  clockwork.Clock
	// SteadyClock says that Clock is never stopped or set.
	SteadyClock bool
	Codes       *codes.Source
	Report      func(error) error
	Start       func(Table) error
	// Renamed says that some player has been renamed, linked or deleted.
	Renamed pubsub.Topic
	// Online says that a player has a session on some node, and CheckSeat refuses one who may take no seat.
	Online    func(player string) (bool, error)
	CheckSeat func(player string) error
}

// Service is one node's tournaments. It is safe for concurrent use.
type Service struct {
	config    Config
	creations *throttle.Throttle
	listed    pubsub.Snapshot[[]Summary]

	mu   sync.Mutex
	open map[string]*board
}

// New returns a node's tournaments. Run a Director too.
func New(config Config) *Service {
	s := &Service{config: config, creations: throttle.New(createBurst, createEvery), open: map[string]*board{}}
	s.listed.Read = s.List
	config.Bus.Follow(ListTopic, &s.listed)
	config.Bus.Follow(config.Renamed, &s.listed)
	return s
}

func (s *Service) now() time.Time { return s.config.Clock.Now().UTC().Truncate(time.Millisecond) }

func (s *Service) tell(t Tournament) {
	Tell(s.config.Bus, t.Code)
	if !t.Private {
		s.config.Bus.Publish(ListTopic)
	}
}

// List has the public ones that run, then those that wait, each with the most entrants first, and then the last to end.
func (s *Service) List() ([]Summary, error) {
	open, openErr := s.config.Store.OpenTournaments()
	past, err := s.config.Store.PastTournaments(pastListed)
	open = slices.DeleteFunc(open, func(t Tournament) bool { return t.Private })
	slices.SortStableFunc(open, func(a, b Tournament) int { return cmp.Or(cmp.Compare(a.Status, b.Status), b.Entrants-a.Entrants) })
	list := []Summary{}
	for _, t := range slices.Concat(open[:min(len(open), openListed)], past) {
		if game, err := s.config.Games.Open(t.Game); err == nil {
			list = append(list, t.summary(game))
		}
	}
	return list, s.config.Report(cmp.Or(openErr, err))
}

// Listed is List, read once for all who follow ListTopic.
func (s *Service) Listed() ([]Summary, error) {
	list, _, err := s.listed.Get(0)
	return list, err
}

// read gives hidden entrants a row only if seesAll says so of the tournament's creator.
func (s *Service) read(code string, seesAll func(creator string) bool) (Standings, error) {
	t, err := s.config.Store.Tournament(code)
	if err != nil {
		return Standings{}, err
	}
	game, err := s.game(t)
	if err != nil {
		return Standings{}, err
	}
	all, err := s.config.Store.Entrants(code)
	if err != nil {
		return Standings{}, err
	}
	if seesAll(t.Creator) {
		for i := range all {
			all[i].Hidden = false
		}
	}
	standings := standingsOf(t, game, all)
	if !t.inGrace(s.now()) {
		return standings, nil
	}
	standings.WaitsUntil = t.GraceEnds
	absent, err := s.awaited(t, all)
	for _, e := range absent {
		if !e.Hidden {
			standings.WaitsFor = append(standings.WaitsFor, e.Name)
		}
	}
	return standings, err
}

func (s *Service) game(t Tournament) (engine.Game, error) {
	game, err := s.config.Games.Open(t.Game)
	if err != nil {
		return nil, fault.Refuse(fault.SetAside, "That tournament is of a game that this server does not have.")
	}
	return game, nil
}

// board is this node's copy of a tournament's standings, shared by all who have it open.
type board struct {
	code      string
	standings pubsub.Snapshot[Standings]
	audience  pubsub.Audience
	// viewers is guarded by the Service's mutex.
	viewers int
}

// Notice implements pubsub.Follower.
func (b *board) Notice(topic pubsub.Topic) {
	b.standings.Notice(topic)
	b.audience.Wake()
}

func (s *Service) follow(code string, mailbox pubsub.Mailbox) *board {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.open[code]
	if b == nil {
		b = &board{code: code, audience: pubsub.Audience{Pause: pubsub.CrowdPause, Rest: standingsRest}}
		b.standings.Read = func() (Standings, error) { return s.read(code, func(string) bool { return false }) }
		s.open[code] = b
		s.config.Bus.Follow(topicOf(code), b)
		s.config.Bus.Follow(s.config.Renamed, b)
	}
	b.viewers++
	b.audience.Add(mailbox, 1)
	return b
}

func (s *Service) unfollow(b *board, mailbox pubsub.Mailbox) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b.audience.Add(mailbox, -1)
	if b.viewers--; b.viewers == 0 {
		delete(s.open, b.code)
		s.config.Bus.Unfollow(topicOf(b.code), b)
		s.config.Bus.Unfollow(s.config.Renamed, b)
	}
}
