package server

import (
	"net/netip"

	"arcade.example/arcade/internal/hall"
)

// Connections is the number of places taken at the door.
func (s *Server) Connections() int {
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	return max(len(s.door.open), len(s.door.addresses), s.door.silent.Len())
}

// Meter stops an address's allowance from refilling, and returns what reads
// how much has been taken from it since.
func (s *Server) Meter(address string) func() (inputs, bytes int) {
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	a := s.door.allowanceOf(hall.NetworkOf(netip.MustParseAddr(address)))
	a.inputs.SetLimit(0)
	a.bytes.SetLimit(0)
	inputs, bytes := a.inputs.Tokens(), a.bytes.Tokens()
	return func() (int, int) { return int(inputs - a.inputs.Tokens()), int(bytes - a.bytes.Tokens()) }
}
