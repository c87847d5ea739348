package prune

import (
	"testing"
	"time"

	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
)

// cutoffs is an empty store that notes what it was asked for.
type cutoffs struct {
	Reader
	asked []time.Time
}

func (c *cutoffs) Endings(_ match.Ending, before time.Time, _ int) ([]match.Ending, error) {
	c.asked = append(c.asked, before)
	return nil, nil
}

func TestNothingIsPrunedByAClockThatHasJustStartedOrJumped(t *testing.T) {
	start := time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	now := start
	store := &cutoffs{}
	s := Schedule{Store: store, Keep: time.Hour, Now: func() time.Time { return now }}
	for _, now = range []time.Time{start, start.AddDate(1, 0, 0), start.AddDate(1, 0, 0).Add(time.Second), start} {
		testkit.Must(s.Run(t.Context()))
	}
	testkit.Equal(t, len(store.asked), 0)
	for range 60 {
		now = now.Add(time.Minute)
		testkit.Must(s.Run(t.Context()))
	}
	testkit.Equal(t, store.asked, []time.Time{start})
}
