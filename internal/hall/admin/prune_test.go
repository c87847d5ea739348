package admin

import (
	"slices"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/testkit"
)

// emptyDB has no rows, and notes the arguments of each query.
type emptyDB struct {
	db.DB
	asked [][]any
}

func (e *emptyDB) Query(_ func(db.Row) error, _ string, args ...any) error {
	e.asked = append(e.asked, args)
	return nil
}

func TestNothingIsPrunedByAClockThatHasJustStartedOrJumped(t *testing.T) {
	start := time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	clock := clockwork.NewFakeClockAt(start)
	database := &emptyDB{}
	pruner := Pruner{Service: &Service{Env: &account.Env{DB: database, Clock: clock}, keepBotMatches: time.Hour}}
	for _, now := range []time.Time{start, start.AddDate(1, 0, 0), start.AddDate(1, 0, 0).Add(time.Second), start} {
		clock.Advance(clock.Until(now))
		testkit.Must(pruner.Run(t.Context()))
	}
	testkit.Equal(t, len(database.asked), 0)
	for range 60 {
		clock.Advance(time.Minute)
		testkit.Must(pruner.Run(t.Context()))
	}
	testkit.Equal(t, len(database.asked), 1)
	testkit.Want(t, "asked for those before the start", slices.Contains(database.asked[0], any(db.Millis(start))), true)
}
