package db

import (
	"testing"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/testkit"
)

func TestEntriesMoveInBatchesWithTheOpenOnesFirst(t *testing.T) {
	s := open(t, Options{Dir: t.TempDir()})
	change(t, s, func(tx hall.Tx) []error {
		errs := []error{tx.PutPlayer(player("a")), tx.PutPlayer(player("b"))}
		for code, status := range map[string]tournament.Status{"A": tournament.Over, "B": tournament.Running, "C": tournament.Over} {
			errs = append(errs,
				tx.PutTournament(tournament.Tournament{Code: code, Creator: "a", Status: status}),
				tx.PutEntrant(tournament.Entrant{Tournament: code, Player: "a"}))
		}
		return errs
	})
	move := func(limit int) (rows int) {
		testkit.Check(t, s.Update(func(tx hall.Tx) (err error) {
			rows, err = tx.MoveEntries("a", "b", limit)
			return err
		}))
		return rows
	}
	testkit.Equal(t, move(1), 2)
	testkit.Equal(t, testkit.Must(s.CreatedBy("b", false)), []string{"B"})
	testkit.Equal(t, testkit.Must(s.EntrantOf("B", "b")).Player, "b")
	testkit.Equal(t, move(9), 4)
	testkit.Equal(t, len(testkit.Must(s.Entries("b", false))), 3)
}
