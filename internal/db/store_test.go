package db

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/engine/rating"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/testkit"
)

// suite is what every database must do.
func suite(t *testing.T, fresh func(*testing.T) *Store) {
	for name, test := range map[string]func(*testing.T, *Store){
		"players":                testPlayers,
		"finding players":        testFindPlayers,
		"odd lookups":            testOddLookups,
		"deleting a player":      testDeletePlayer,
		"tallies and pairs":      testTalliesAndPairs,
		"ranks":                  testRanks,
		"bans and audit":         testBansAndAudit,
		"failed updates":         testFailedUpdates,
		"updates take turns":     testUpdatesTakeTurns,
		"whole matches":          testWholeMatches,
		"seating":                testSeating,
		"racing moves":           testRacingMoves,
		"match lists":            testMatchLists,
		"merged seats":           testMergedSeats,
		"forgotten seats":        testForgottenSeats,
		"deadlines":              testDeadlines,
		"unplayable matches":     testUnplayableMatches,
		"one seat":               testAMatchWithOneSeat,
		"use after being closed": testClosed,
	} {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
}

func TestSQLite(t *testing.T) {
	suite(t, func(t *testing.T) *Store { return open(t, Options{Dir: t.TempDir()}) })
}

func TestMemory(t *testing.T) {
	suite(t, func(t *testing.T) *Store {
		s := testkit.Must(OpenMemory(t.Context(), games.Catalog()))
		t.Cleanup(func() { testkit.Check(t, s.Close()) })
		return s
	})
}

func testPlayers(t *testing.T, s *Store) {
	ann := account.Player{ID: "a", Name: "Änn'; --", NameKey: "ann", Created: at(1), Prefs: account.Prefs{Bell: true}, Hidden: true}
	older, newer := account.Key{Fingerprint: "z", Player: "a", Added: at(1)}, account.Key{Fingerprint: "y", Player: "a", Added: at(2)}
	link := account.Link{CodeHash: "second", Player: "a", Expires: at(9)}
	addPlayers(t, s, "a", "b")
	change(t, s, func(tx hall.Tx) []error {
		return []error{
			tx.PutPlayer(ann), tx.PutKey(account.Key{Fingerprint: "y", Player: "b"}), tx.PutKey(newer), tx.PutKey(older),
			tx.PutLink(account.Link{CodeHash: "first", Player: "a"}), tx.PutLink(link),
		}
	})
	testkit.Equal(t, testkit.Must(s.Player("a")), ann)
	testkit.Equal(t, testkit.Must(s.PlayerByKey("y")), ann)
	testkit.Equal(t, testkit.Must(s.PlayerByName("ann")), ann)
	testkit.Equal(t, testkit.Must(s.Keys("a")), []account.Key{older, newer})
	testkit.Equal(t, testkit.Must(s.Link("second")), link)
	testkit.ErrorIs(t, testkit.ErrorOf(s.Link("first")), fault.ErrMissing)
	testkit.Equal(t, testkit.Must(s.Totals()), moderation.Totals{Players: 2})

	change(t, s, func(tx hall.Tx) []error { return []error{tx.DeleteKey("y"), tx.DeleteKey("none"), tx.DeleteLink("a")} })
	testkit.ErrorIs(t, testkit.ErrorOf(s.PlayerByKey("y")), fault.ErrMissing)
	testkit.ErrorIs(t, testkit.ErrorOf(s.Link("second")), fault.ErrMissing)
	if s.Update(func(tx hall.Tx) error { return tx.PutPlayer(account.Player{ID: "c", NameKey: "ann"}) }) == nil {
		t.Fatal("two players share a name")
	}
}

func testFindPlayers(t *testing.T, s *Store) {
	change(t, s, func(tx hall.Tx) (errs []error) {
		for i, name := range []string{"Жук_1", "жукX1", `100%!\`} {
			errs = append(errs, tx.PutPlayer(account.Player{ID: fmt.Sprint(i), Name: name, NameKey: name, Created: at(i)}))
		}
		return append(errs, tx.PutKey(account.Key{Fingerprint: "SHA256:AbCd", Player: "1"}))
	})
	for part, want := range map[string]string{"": "21", "ЖУК": "10", "_": "0", "%": "2", `!\`: "2", "aBc": "1", "nobody": ""} {
		got := ""
		for _, p := range testkit.Must(s.FindPlayers(part, 2)) {
			got += p.ID
		}
		testkit.Equal(t, part+" finds "+got, part+" finds "+want)
	}
}

func testOddLookups(t *testing.T, s *Store) {
	addPlayers(t, s, "a")
	for _, odd := range []string{"", "a\x00", "\xff", "' OR ''='"} {
		for _, err := range []error{
			testkit.ErrorOf(s.Player(odd)), testkit.ErrorOf(s.PlayerByKey(odd)), testkit.ErrorOf(s.PlayerByName(odd)),
			testkit.ErrorOf(s.Link(odd)), testkit.ErrorOf(s.Match(odd)), testkit.ErrorOf(s.MatchID(odd)),
		} {
			testkit.ErrorIs(t, err, fault.ErrMissing)
		}
		testkit.Equal(t, len(testkit.Must(s.FindPlayers(odd+"?", 5))), 0)
	}
}

// fill puts rows for players a, b and c into every table.
func fill(t testing.TB, s *Store) {
	addPlayers(t, s, "a", "b", "c")
	addMatches(t, s, finished(newMatch("solo", "pig", match.Solo, "b", ""), at(5)), moved(newMatch("table", "altars", match.Public, "a", "b", "")))
	change(t, s, func(tx hall.Tx) (errs []error) {
		for i, id := range []string{"a", "b", "c"} {
			errs = append(errs,
				tx.PutKey(account.Key{Fingerprint: "key-" + id, Player: id, Added: at(i)}),
				tx.PutLink(account.Link{CodeHash: "link-" + id, Player: id, Expires: at(60)}),
				tx.PutTally(ranking.Tally{TallyKey: ranking.TallyKey{Player: id, Game: "pig", Bot: true, Scope: "vs/easy"}, Played: 3, Cost: 0.1 * float64(i)}),
				tx.PutRating(ranking.Rating{Player: id, Game: "pig", Rating: rating.New(), Updated: at(i)}),
				tx.PutStanding(ranking.Standing{Board: "pig", Player: id, Score: int64(i) << 40, Played: 3}))
		}
		return append(errs, testkit.ErrorOf(tx.AddPair(ranking.Pair{A: "a", B: "b", Day: "monday", Games: 1})), testkit.ErrorOf(tx.AddPair(ranking.Pair{A: "b", B: "c", Day: "monday", Games: 1})), testkit.ErrorOf(tx.Pulse(at(7))),
			tx.PutBan(moderation.Ban{Kind: moderation.BanAddress, Target: "192.0.2.7/32", Reason: "späm\t\\N", Created: at(1)}),
			tx.AddAudit(moderation.AuditEntry{At: at(1), Admin: "key-a", Action: "ban"}))
	})
}

func testDeletePlayer(t *testing.T, s *Store) {
	fill(t, s)
	if s.Update(func(tx hall.Tx) error { return tx.DeletePlayer("a") }) == nil {
		t.Fatal("a seated player was deleted")
	}
	testkit.Equal(t, testkit.Must(s.Ratings("c")), []ranking.Rating{{Player: "c", Game: "pig", Rating: rating.New(), Updated: at(2)}})
	change(t, s, func(tx hall.Tx) []error {
		return []error{testkit.ErrorOf(tx.DeleteStandings("c", 9)), tx.DeletePlayer("c")}
	})
	for table, left := range map[string]int{"players": 2, "player_keys": 2, "links": 2, "tallies": 2, "ratings": 2, "standings": 2, "score_counts": 2, "pairs": 1} {
		testkit.Equal(t, fmt.Sprint(table, testkit.Must(one(s.db, itself[int], `SELECT COUNT(*) FROM `+table))), fmt.Sprint(table, left))
	}
	testkit.Equal(t, testkit.Must(s.Standing("pig", "b")).Rank, 1)
}

func testTalliesAndPairs(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	key := ranking.TallyKey{Player: "a", Game: "pig", Bot: true, Scope: "vs/easy"}
	testkit.Equal(t, testkit.Must(s.Tally(key)), ranking.Tally{TallyKey: key})
	tally := ranking.Tally{TallyKey: key, Played: 7, Wins: 6, Conceded: 5, Rated: 4, Judged: 3, Decisions: 2, Cost: 1.0 / 3, Alone: 8, Best: 212}
	var counts []int
	change(t, s, func(tx hall.Tx) []error {
		for _, day := range []string{"monday", "monday", "monday", "tuesday", "tuesday"} {
			counts = append(counts, testkit.Must(tx.AddPair(ranking.Pair{A: "a", B: "b", Day: day, Games: 1})))
		}
		return []error{
			tx.PutTally(ranking.Tally{TallyKey: key}), tx.PutTally(tally),
			tx.PutTally(ranking.Tally{TallyKey: ranking.TallyKey{Player: "a", Game: "pig", Scope: "board/all"}}),
		}
	})
	testkit.Equal(t, counts, []int{1, 2, 3, 1, 2})
	testkit.Equal(t, testkit.Must(s.Tally(key)), tally)
	testkit.Equal(t, testkit.Must(s.Tallies("a", "vs/")), []ranking.Tally{tally})
	testkit.Equal(t, len(testkit.Must(s.Tallies("a", ""))), 2)

	change(t, s, func(tx hall.Tx) []error {
		testkit.Equal(t, testkit.Must(tx.TakePairs("b", 5)), []ranking.Pair{{A: "a", B: "b", Day: "tuesday", Games: 2}})
		testkit.Equal(t, testkit.Must(tx.TakeTallies("a", "vs/", 5)), []ranking.Tally{tally})
		return nil
	})
	testkit.Equal(t, len(testkit.Must(s.Tallies("a", ""))), 1)
}

func testBansAndAudit(t *testing.T, s *Store) {
	ban := moderation.Ban{Kind: moderation.BanPlayer, Target: "a", Name: "Ann", Reason: "rude", Created: at(1), Until: at(2)}
	change(t, s, func(tx hall.Tx) []error {
		errs := []error{
			tx.PutBan(moderation.Ban{Kind: moderation.BanPlayer, Target: "a"}), tx.PutBan(ban),
			tx.PutBan(moderation.Ban{Kind: moderation.BanAddress, Target: "a"}), tx.DeleteBan(moderation.BanAddress, "a"),
		}
		for i := range 4 {
			errs = append(errs, tx.AddAudit(moderation.AuditEntry{At: at(i), Admin: "key", Action: "kick", Target: "a", Name: "Ann", Detail: "why"}))
		}
		return errs
	})
	testkit.Equal(t, testkit.Must(s.Bans()), []moderation.Ban{ban})
	last := moderation.AuditEntry{ID: 4, At: at(3), Admin: "key", Action: "kick", Target: "a", Name: "Ann", Detail: "why"}
	testkit.Equal(t, testkit.Must(s.Audit(3, 10)), []moderation.AuditEntry{last})
	newest := testkit.Must(s.Audit(0, 2))
	testkit.Equal(t, []int64{newest[0].ID, newest[1].ID}, []int64{3, 4})
}

// Failures of each kind run beside good updates, so on SQLite they share batches.
func testFailedUpdates(t *testing.T, s *Store) {
	refusal := errors.New("refused")
	endings := []struct {
		end  func(hall.Tx) error
		want func(error) bool
	}{
		{func(hall.Tx) error { return nil }, func(err error) bool { return err == nil }},
		{func(hall.Tx) error { return refusal }, func(err error) bool { return errors.Is(err, refusal) && errors.Unwrap(err) == nil }},
		{func(hall.Tx) error { panic("boom") }, func(err error) bool { return strings.HasPrefix(fmt.Sprint(err), "panic: boom") }},
		{func(tx hall.Tx) error {
			_ = tx.PutKey(account.Key{Fingerprint: "k", Player: "nobody"})
			return nil
		}, func(err error) bool { return strings.Contains(strings.ToLower(fmt.Sprint(err)), "foreign key") }},
	}
	var running sync.WaitGroup
	for i := range 40 {
		running.Go(func() {
			ending := endings[i%len(endings)]
			err := func() (err error) {
				defer func() {
					if cause := recover(); cause != nil {
						err = fmt.Errorf("panic: %v", cause)
					}
				}()
				return s.Update(func(tx hall.Tx) error {
					if err := tx.PutPlayer(player(fmt.Sprint(i))); err != nil {
						return err
					}
					return ending.end(tx)
				})
			}()
			if _, missing := s.Player(fmt.Sprint(i)); !ending.want(err) || (missing == nil) != (err == nil) {
				t.Errorf("update %d returned %v, and reading it back %v", i, err, missing)
			}
		})
	}
	running.Wait()
	testkit.Equal(t, testkit.Must(s.Totals()).Players, 10)
}

// countTogether has every store add to one tally at once, by reading and then writing.
func countTogether(t *testing.T, stores ...*Store) {
	addPlayers(t, stores[0], "a")
	key := ranking.TallyKey{Player: "a"}
	var running sync.WaitGroup
	for i := range 60 {
		running.Go(func() {
			err := stores[i%len(stores)].Update(func(tx hall.Tx) error {
				tally := testkit.Must(tx.Tally(key))
				tally.Played++
				return tx.PutTally(tally)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	testkit.Equal(t, testkit.Must(stores[0].Tally(key)).Played, 60)
}

func testUpdatesTakeTurns(t *testing.T, s *Store) { countTogether(t, s) }

func testDeadlines(t *testing.T, s *Store) {
	soon, late, waiting := newMatch("soon", "pig", match.Public, "", ""), newMatch("late", "pig", match.Private, "", ""), newMatch("waiting", "pig", match.Public, "", "")
	soon.Deadline, late.Deadline, waiting.Deadline, waiting.Status = at(5), at(28), at(6), match.Waiting
	addMatches(t, s, late, soon, waiting, newMatch("solo", "pig", match.Solo, "", ""))
	testkit.Equal(t, testkit.Must(s.Deadlines(2)), []match.Deadline{{Match: "soon", At: at(5)}, {Match: "waiting", At: at(6)}})
	var pulses []time.Time
	change(t, s, func(tx hall.Tx) []error {
		pulses = []time.Time{testkit.Must(tx.Pulse(at(1))), testkit.Must(tx.Pulse(at(2)))}
		return []error{tx.DelayDeadlines(20*time.Second, at(10))}
	})
	testkit.Equal(t, pulses, []time.Time{{}, at(1)})
	testkit.Equal(t, testkit.Must(s.Deadlines(9)), []match.Deadline{{Match: "soon", At: at(25)}, {Match: "waiting", At: at(26)}, {Match: "late", At: at(40)}})
	testkit.ErrorIs(t, s.SaveMatch(soon, moved(soon)), fault.ErrConflict)
	testkit.Equal(t, testkit.Must(s.Match("solo")).Version, 1)
}

func testClosed(t *testing.T, s *Store) {
	m := newMatch("m", "pig", match.Solo, "", "")
	addMatches(t, s, m)
	testkit.Check(t, s.Ping(t.Context()), s.Close())
	for i, err := range []error{s.Ping(t.Context()), testkit.ErrorOf(s.Match("m")), s.SaveMatch(m, moved(m)), s.Update(func(hall.Tx) error { return nil })} {
		if err == nil || errors.Is(err, fault.ErrUncertain) {
			t.Errorf("call %d on a closed store returned %v", i, err)
		}
	}
}
