package metrics_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/host/metrics"
)

func get(server *http.Server, path string) (int, string) {
	response := httptest.NewRecorder()
	server.Handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response.Code, response.Body.String()
}

func TestFiguresAreReported(t *testing.T) {
	m := metrics.New("1.2.3", games.Catalog())
	m.WatchSessions(func() int { return 7 })
	m.Refused("full")
	m.Refused("full")
	m.Match("pig", match.Over)
	m.Moved(500 * time.Millisecond)
	m.Committed(250 * time.Millisecond)
	_, page := get(m.Server(nil), "/metrics")
	for _, want := range []string{
		`arcade_build_info{version="1.2.3"} 1`, "arcade_sessions 7", `arcade_refusals_total{cause="full"} 2`,
		`arcade_matches_total{game="pig",status="over"} 1`, "arcade_move_duration_seconds_sum 0.5", "arcade_commit_duration_seconds_sum 0.25",
	} {
		if !strings.Contains(page, want+"\n") {
			t.Errorf("no %s in:\n%s", want, page)
		}
	}
}

func TestOnlyReadinessFollowsTheStore(t *testing.T) {
	var failure error
	server := metrics.New("", games.Catalog()).Server(func(context.Context) error { return failure })
	if status, _ := get(server, "/readyz"); status != http.StatusOK {
		t.Errorf("/readyz with a store: %d", status)
	}
	failure = errors.New("db.internal refused")
	if status, body := get(server, "/readyz"); status != http.StatusServiceUnavailable || strings.Contains(body, "db.internal") {
		t.Errorf("/readyz without one: %d %q", status, body)
	}
	if status, _ := get(server, "/healthz"); status != http.StatusOK {
		t.Errorf("/healthz without one: %d", status)
	}
}
