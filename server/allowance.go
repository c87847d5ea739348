package server

import "golang.org/x/time/rate"

// allowance is the pace that all the connections from one address share, so
// that opening more of them buys no more of the processor.
type allowance struct {
	// starts counts handshakes, and sessions after a connection's first.
	starts *rate.Limiter
	// inputs counts keys and lines.
	inputs *rate.Limiter
	bytes  *rate.Limiter
}

func newAllowance() *allowance {
	return &allowance{
		starts: rate.NewLimiter(startsPerSecond, startBurst),
		inputs: rate.NewLimiter(inputsPerSecond, inputBurst),
		bytes:  rate.NewLimiter(addressBytesPerSecond, addressByteBurst),
	}
}
