package account

import (
	"fmt"
	"testing"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
	"arcade.example/arcade/internal/text/names"
)

func TestSQL(t *testing.T) {
	dbtest.Each(t, map[string]func(*testing.T, db.DB){
		"players":            testPlayers,
		"finding players":    testFindPlayers,
		"odd lookups":        testOddLookups,
		"deleting a player":  testDeletePlayer,
		"the order of names": testNameOrder,
	})
}

func testPlayers(t *testing.T, s db.DB) {
	ann := Player{ID: "a", Name: "Änn'; --", NameKey: "ann", Created: dbtest.At(1), Prefs: Prefs{Bell: true}, Hidden: true}
	older := Key{Fingerprint: "z", Player: "a", Added: dbtest.At(1)}
	newer := Key{Fingerprint: "y", Player: "a", Added: dbtest.At(2)}
	offer := link{CodeHash: "second", Player: "a", Expires: dbtest.At(9)}
	dbtest.AddPlayers(t, s, "a", "b")
	dbtest.Change(t, s, func(tx *db.Tx) []error {
		return []error{
			PutPlayer(tx, ann), putKey(tx, Key{Fingerprint: "y", Player: "b"}), putKey(tx, newer), putKey(tx, older),
			putLink(tx, link{CodeHash: "first", Player: "a"}), putLink(tx, offer),
		}
	})
	testkit.Equal(t, testkit.Must(ByID(s, "a")), ann)
	testkit.Equal(t, testkit.Must(ByKey(s, "y")), ann)
	testkit.Equal(t, testkit.Must(byNameKey(s, "ann")), ann)
	testkit.Equal(t, testkit.Must(KeysOf(s, "a")), []Key{older, newer})
	testkit.Equal(t, testkit.Must(readLink(s, "second")), offer)
	testkit.ErrorIs(t, testkit.ErrorOf(readLink(s, "first")), fault.ErrMissing)

	dbtest.Change(t, s, func(tx *db.Tx) []error {
		return []error{deleteKey(tx, "y"), deleteKey(tx, "none"), deleteLink(tx, "a")}
	})
	testkit.ErrorIs(t, testkit.ErrorOf(ByKey(s, "y")), fault.ErrMissing)
	testkit.ErrorIs(t, testkit.ErrorOf(readLink(s, "second")), fault.ErrMissing)
	if s.Update(func(tx *db.Tx) error { return PutPlayer(tx, Player{ID: "c", NameKey: "ann"}) }) == nil {
		t.Fatal("two players share a name")
	}
}

func testFindPlayers(t *testing.T, s db.DB) {
	dbtest.Change(t, s, func(tx *db.Tx) (errs []error) {
		for i, name := range []string{"Жук_1", "жукX1", `100%!\`} {
			errs = append(errs, PutPlayer(tx, Player{ID: fmt.Sprint(i), Name: name, NameKey: name, Created: dbtest.At(i)}))
		}
		return append(errs, putKey(tx, Key{Fingerprint: "SHA256:AbCd", Player: "1"}))
	})
	for part, want := range map[string]string{"": "21", "ЖУК": "10", "_": "0", "%": "2", `!\`: "2", "aBc": "1", "nobody": ""} {
		got := ""
		for _, p := range testkit.Must(Search(s, part, 2)) {
			got += p.ID
		}
		testkit.Equal(t, part+" finds "+got, part+" finds "+want)
	}
}

func testOddLookups(t *testing.T, s db.DB) {
	dbtest.AddPlayers(t, s, "a")
	for _, odd := range []string{"", "a\x00", "\xff", "' OR ''='"} {
		for _, err := range []error{
			testkit.ErrorOf(ByID(s, odd)), testkit.ErrorOf(ByKey(s, odd)), testkit.ErrorOf(byNameKey(s, odd)),
			testkit.ErrorOf(readLink(s, odd)),
		} {
			testkit.ErrorIs(t, err, fault.ErrMissing)
		}
		testkit.Equal(t, len(testkit.Must(Search(s, odd+"?", 5))), 0)
	}
}

func testDeletePlayer(t *testing.T, s db.DB) {
	dbtest.AddPlayers(t, s, "a", "b")
	dbtest.Change(t, s, func(tx *db.Tx) (errs []error) {
		for _, id := range []string{"a", "b"} {
			errs = append(errs, putKey(tx, Key{Fingerprint: id, Player: id}), putLink(tx, link{CodeHash: id, Player: id}))
		}
		return append(errs, deletePlayer(tx, "b"))
	})
	for _, column := range []string{"id FROM players", "player FROM player_keys", "player FROM links"} {
		testkit.Want(t, column, testkit.Must(db.Values[string](s, `SELECT `+column)), []string{"a"})
	}
}

func testNameOrder(t *testing.T, s db.DB) {
	want := []string{"a-z", "a1", "a_b", "ab", "Zoe", "Émile"}
	dbtest.AddPlayers(t, s, want...)
	var got []string
	for page := []Player{{}}; len(page) > 0; {
		page = testkit.Must(PageAfter(s, page[len(page)-1], 2))
		for _, p := range page {
			got = append(got, p.ID)
		}
	}
	testkit.Equal(t, got, want)
}

func TestTheFirstReleasesPlayersAreFoundByName(t *testing.T) {
	env := &Env{DB: dbtest.Restored(t, "../../db/testdata/schema-1.tar.gz")}
	testkit.Check(t, env.Registry().RenewNameKeys())
	testkit.Equal(t, testkit.Must(ByKey(env.DB, "key-a")), testkit.Must(byNameKey(env.DB, names.Key("Name a"))))
}

func TestLookupsReadNoWholeTable(t *testing.T) {
	s := dbtest.Indexed(t, dbtest.Restored(t, "../../db/testdata/schema-1.tar.gz"))
	testkit.Check(t, testkit.ErrorOf(ByKey(s, "key-a")), testkit.ErrorOf(byNameKey(s, "namea")), testkit.ErrorOf(KeysOf(s, "a")))
}
