package table

import (
	"testing"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
)

func TestSQL(t *testing.T) {
	dbtest.Each(t, map[string]func(*testing.T, db.DB){
		"pulse": testPulse,
	})
}

func testPulse(t *testing.T, s db.DB) {
	var earlier []time.Time
	dbtest.Change(t, s, func(tx *db.Tx) []error {
		earlier = []time.Time{testkit.Must(notePulse(tx, dbtest.At(1))), testkit.Must(notePulse(tx, dbtest.At(2)))}
		return nil
	})
	testkit.Equal(t, earlier, []time.Time{{}, dbtest.At(1)})
}
