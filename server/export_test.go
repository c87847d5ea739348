package server

import (
	"net/netip"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/server/internal/meter"
)

// Connections is the number of places taken at the door.
func (s *Server) Connections() int {
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	return max(len(s.door.open), len(s.door.addresses), s.door.silent.Len())
}

// BudgetOf is an address's budget.
func (s *Server) BudgetOf(address string) *meter.Budget {
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	return s.door.budgetOf(hall.NetworkOf(netip.MustParseAddr(address)))
}
