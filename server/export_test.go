package server

import (
	"net/netip"

	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/server/internal/meter"
)

// Connections is the number of connection slots in use.
func (s *Server) Connections() int {
	s.connLimiter.mu.Lock()
	defer s.connLimiter.mu.Unlock()
	return max(len(s.connLimiter.open), len(s.connLimiter.addresses), s.connLimiter.silent.Len())
}

// BudgetOf is an address's budget.
func (s *Server) BudgetOf(address string) *meter.Budget {
	s.connLimiter.mu.Lock()
	defer s.connLimiter.mu.Unlock()
	return s.connLimiter.budgetOf(presence.NetworkOf(netip.MustParseAddr(address)))
}
