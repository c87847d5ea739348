package tournament

import (
	"testing"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
)

func TestSQL(t *testing.T) {
	dbtest.Each(t, map[string]func(*testing.T, db.DB){
		"entries move in batches with the open ones first": testMoveEntries,
	})
}

func testMoveEntries(t *testing.T, s db.DB) {
	dbtest.AddPlayers(t, s, "a", "b")
	dbtest.Change(t, s, func(tx *db.Tx) (errs []error) {
		for code, status := range map[string]Status{"A": Over, "B": Running, "C": Over} {
			errs = append(errs,
				putTournament(tx, Tournament{Code: code, Creator: "a", Status: status}),
				putEntrant(tx, Entrant{Tournament: code, Player: "a"}))
		}
		return errs
	})
	move := func(limit int) (rows int) {
		testkit.Check(t, s.Update(func(tx *db.Tx) (err error) {
			rows, err = moveEntries(tx, "a", "b", limit)
			return err
		}))
		return rows
	}
	testkit.Equal(t, move(1), 2)
	testkit.Equal(t, testkit.Must(createdBy(s, "b", false)), []string{"B"})
	testkit.Equal(t, testkit.Must(entrantOf(s, "B", "b")).Player, "b")
	testkit.Equal(t, move(9), 4)
	testkit.Equal(t, len(testkit.Must(entriesOf(s, "b", false))), 3)
}
