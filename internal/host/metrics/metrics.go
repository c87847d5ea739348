// Package metrics counts what a server does, and reports that and its health over HTTP.
package metrics

import (
	"math"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/match"
)

// Metrics is one server's figures. Every label is a constant of the program,
// never a client's text, so the number of series is fixed.
type Metrics struct {
	registry *prometheus.Registry
	refusals *prometheus.CounterVec
	matches  *prometheus.CounterVec
	moves    prometheus.Histogram
	commits  prometheus.Histogram
}

// New returns metrics at zero.
func New(version string, catalog *engine.Catalog) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGauge(prometheus.GaugeOpts{
		Name: "arcade_build_info", Help: "Always 1; the label is the release.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	latency := prometheus.ExponentialBuckets(0.00025, 2, 16) // 250 µs to 8 s
	m := &Metrics{
		registry: registry,
		refusals: add.NewCounterVec(prometheus.CounterOpts{
			Name: "arcade_refusals_total", Help: "Connections and requests refused, by cause.",
		}, []string{"cause"}),
		matches: add.NewCounterVec(prometheus.CounterOpts{
			Name: "arcade_matches_total", Help: "Matches that started (playing) and that ended (over).",
		}, []string{"game", "status"}),
		moves: add.NewHistogram(prometheus.HistogramOpts{
			Name: "arcade_move_duration_seconds", Help: "Time from receiving a move to having stored it.", Buckets: latency,
		}),
		commits: add.NewHistogram(prometheus.HistogramOpts{
			Name: "arcade_commit_duration_seconds", Help: "Time that a database commit took.", Buckets: latency,
		}),
	}
	for _, game := range catalog.Games() { // rate() misses the first event of a series that was absent
		m.matches.WithLabelValues(game.Info().Name, string(match.Playing))
		m.matches.WithLabelValues(game.Info().Name, string(match.Over))
	}
	return m
}

// WatchSessions reports count as the number of open sessions. Call it once.
func (m *Metrics) WatchSessions(count func() int) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "arcade_sessions", Help: "Open SSH sessions."},
		func() float64 { return float64(count()) })
}

// WatchDatabase reports size as the database's, and NaN while it fails. Call it once.
func (m *Metrics) WatchDatabase(size func() (int64, error)) {
	options := prometheus.GaugeOpts{Name: "arcade_database_bytes", Help: "Size of the database."}
	promauto.With(m.registry).NewGaugeFunc(options, func() float64 {
		// A database that hangs must not cost the scrape its other figures.
		answer := make(chan float64, 1)
		go func() {
			if bytes, err := size(); err == nil {
				answer <- float64(bytes)
			} else {
				answer <- math.NaN()
			}
		}()
		select {
		case bytes := <-answer:
			return bytes
		case <-time.After(time.Second):
			return math.NaN()
		}
	})
}

// Refused counts a refusal.
func (m *Metrics) Refused(cause string) { m.refusals.WithLabelValues(cause).Inc() }

// Match counts a match that has started or ended.
func (m *Metrics) Match(game string, status match.Status) {
	m.matches.WithLabelValues(game, string(status)).Inc()
}

// Moved records how long a move took.
func (m *Metrics) Moved(took time.Duration) { m.moves.Observe(took.Seconds()) }

// Committed records how long a commit took.
func (m *Metrics) Committed(took time.Duration) { m.commits.Observe(took.Seconds()) }
