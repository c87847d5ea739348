package server

// Connections is the number of places taken at the door.
func (s *Server) Connections() int {
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	return max(len(s.door.open), len(s.door.addresses), s.door.silent.Len())
}
