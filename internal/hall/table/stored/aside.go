package stored

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"

	"arcade.example/arcade/internal/fault"
)

// setAside is the matches that this node has failed to read. They stay as they
// are, for a newer release or a repair, and the lists of live matches leave them out.
type setAside struct {
	log *slog.Logger

	mu      sync.Mutex
	matches map[string]struct{}
}

func newSetAside(log *slog.Logger) *setAside {
	return &setAside{log: log, matches: map[string]struct{}{}}
}

// add sets a match aside, and returns the error for whoever asked for it.
func (s *setAside) add(id string, cause error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.matches[id]; !known {
		s.matches[id] = struct{}{}
		s.log.Error("set aside a match that cannot be read", "match", id, "error", cause)
	}
	return fmt.Errorf("%w: match %s: %w", fault.ErrUnreadable, id, cause)
}

func (s *setAside) remove(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.matches, id)
}

func (s *setAside) has(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, found := s.matches[id]
	return found
}

func (s *setAside) list() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.matches))
}

// fillList returns limit rows, however many of those that read finds it leaves out.
func fillList[T any](limit int, read func(limit int) (kept []T, found int, err error)) ([]T, error) {
	for asked := limit; ; asked *= 2 {
		kept, found, err := read(asked)
		if err != nil || len(kept) >= limit || found < asked {
			return kept[:min(len(kept), limit)], err
		}
	}
}
