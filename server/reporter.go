package server

import (
	"log/slog"
	"sync"

	"golang.org/x/time/rate"
)

// Each cause has this many lines in the log; the rest are counted.
const (
	logLinesPerSecond = 0.1
	logBurst          = 5
	maxLoggedText     = 200 // bytes of anything that a client chose
)

// reporter counts every refusal, and logs as many as a person would read.
type reporter struct {
	log   *slog.Logger
	count func(cause string)

	mu     sync.Mutex
	limits map[string]*logLimit
}

type logLimit struct {
	lines   *rate.Limiter
	skipped int
}

func (r *reporter) refused(cause string, attrs ...any) {
	if skipped, ok := r.note(cause); ok {
		r.log.Info("refused", append(attrs, "cause", cause, "unlogged", skipped)...)
	}
}

func (r *reporter) panicked(value string, stack []byte, attrs ...any) {
	if skipped, ok := r.note(errPanic.cause); ok {
		r.log.Error("panic", append(attrs, "value", clip(value), "stack", string(stack), "unlogged", skipped)...)
	}
}

// note counts a cause. It reports whether to log it, and how many went unlogged before it.
func (r *reporter) note(cause string) (skipped int, log bool) {
	if r.count != nil {
		r.count(cause)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	limit := r.limits[cause]
	if limit == nil {
		limit = &logLimit{lines: rate.NewLimiter(logLinesPerSecond, logBurst)}
		r.limits[cause] = limit
	}
	if !limit.lines.Allow() {
		limit.skipped++
		return 0, false
	}
	skipped, limit.skipped = limit.skipped, 0
	return skipped, true
}

func clip(text string) string { return text[:min(len(text), maxLoggedText)] }
