package metrics

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/singleflight"
)

const (
	readyLimit   = 2 * time.Second
	requestLimit = 10 * time.Second
	maxScrapes   = 4
)

// Server serves /metrics, /healthz and /readyz, which fails while ready does.
func (m *Metrics) Server(ready func(context.Context) error) *http.Server {
	var checks singleflight.Group // a flood of probes must not crowd players out of the database
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: maxScrapes}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { sayOK(w) })
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		_, err, _ := checks.Do("", func() (any, error) {
			ctx, cancel := context.WithTimeout(context.Background(), readyLimit)
			defer cancel()
			return nil, ready(ctx)
		})
		if err != nil { // its text may describe the database, and this port has no password
			http.Error(w, "not ready", http.StatusServiceUnavailable)
			return
		}
		sayOK(w)
	})
	return &http.Server{
		Handler:        routes,
		ReadTimeout:    requestLimit,
		WriteTimeout:   requestLimit,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 8 << 10,
	}
}

func sayOK(w io.Writer) { _, _ = io.WriteString(w, "ok\n") }
