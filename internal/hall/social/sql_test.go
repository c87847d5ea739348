package social

import (
	"testing"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
)

func TestSQL(t *testing.T) {
	dbtest.Each(t, map[string]func(*testing.T, db.DB){
		"rivals": testRivals,
	})
}

func testRivals(t *testing.T, s db.DB) {
	dbtest.AddPlayers(t, s, "a", "b", "c")
	want := []Rival{
		{Player: "a", Rival: "c", Name: "Name c", HeadToHead: HeadToHead{Played: 1}, Last: dbtest.At(4)},
		{Player: "a", Rival: "b", Name: "Name b", HeadToHead: HeadToHead{Played: 5, Wins: 2, Losses: 1}, Last: dbtest.At(4)},
	}
	dbtest.Change(t, s, func(tx *db.Tx) []error { return []error{addRival(tx, want[1]), addRival(tx, want[0])} })
	testkit.Equal(t, testkit.Must(readRivals(s, "a", 9)), want)
	testkit.Equal(t, testkit.Must(ReadHeadToHead(s, "a", "b")), want[1].HeadToHead)
}
