package command

import (
	"strings"
	"testing"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/testkit"
)

// FuzzSeasonName checks that a name is refused, or is safe to show and finds its board.
func FuzzSeasonName(f *testing.F) {
	for _, name := range []string{"Autumn 2026", " E\u0301te\u0301\t1 ", "", "\u0301", "\x1b[2J", "a\u202e", "\xff", strings.Repeat("冬", 16)} {
		f.Add(name)
	}
	catalog := games.Catalog()
	f.Fuzz(func(t *testing.T, name string) {
		// An arcade has room for only so many seasons.
		memory := testkit.Must(db.OpenMemory(t.Context()))
		defer func() { _ = memory.Close() }()
		arcade := testkit.Must(hall.New(hall.Config{Games: catalog, DB: memory}))
		defer arcade.Close()
		visit := testkit.Must(arcade.Enter(t.Context(), account.Identity{Fingerprint: "SHA256:teacher", Admin: true}))
		defer visit.Leave()
		admin := testkit.Must(visit.Admin())

		season, err := admin.StartSeason(name)
		if fault.CodeOf(err) == fault.Invalid {
			return
		}
		testkit.Check(t, err)
		if unsafeText(season.Name) || strings.Contains(season.Name, "\n") {
			t.Errorf("%q is not plain text", season.Name)
		}
		for _, typed := range []string{name, season.Name} {
			board, err := visit.Boards.Scores(ranking.ScoresQuery{Game: catalog.Games()[0], Season: typed})
			testkit.Check(t, err)
			testkit.Equal(t, board.Season, season.Name)
		}
		testkit.Equal(t, fault.CodeOf(testkit.ErrorOf(admin.StartSeason(season.Name))), fault.NameTaken)
	})
}
