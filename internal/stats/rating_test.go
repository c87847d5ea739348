package stats

import (
	"math"
	"testing"
)

func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Result{Rating{1400, 30, 0.06}, 1},
		Result{Rating{1550, 100, 0.06}, 0},
		Result{Rating{1700, 300, 0.06}, 0},
	)
	// The paper rounds as it goes, hence the tolerance.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 1e-5 {
		t.Errorf("got %+v, want 1464.06, 151.52, 0.05999", got)
	}
}

func TestRestWidensDeviationUpToANewcomers(t *testing.T) {
	r := Rating{1600, 200, 0.06}
	if got := r.After().Deviation; math.Abs(got-200.2714) > 1e-4 {
		t.Errorf("after one idle period: %v", got)
	}
	if got := r.Rest(1e6); got.Deviation != 350 || got.Value != 1600 {
		t.Errorf("after ages: %+v", got)
	}
}

func TestAnUpsetRaisesVolatility(t *testing.T) {
	if got := (Rating{1200, 50, 0.06}).After(Result{Rating{2200, 50, 0.06}, 1}); got.Volatility <= 0.06 || got.Value <= 1200 {
		t.Errorf("got %+v", got)
	}
}
