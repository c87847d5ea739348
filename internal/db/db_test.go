package db

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/testkit"
)

// suite is what every database must do.
func suite(t *testing.T, fresh func(*testing.T) DB) {
	for name, test := range map[string]func(*testing.T, DB){
		"failed updates":         testFailedUpdates,
		"updates take turns":     testUpdatesTakeTurns,
		"use after being closed": testClosed,
	} {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
}

func TestSQLite(t *testing.T) {
	suite(t, func(t *testing.T) DB { return open(t, Options{Dir: t.TempDir()}) })
}

func TestMemory(t *testing.T) {
	suite(t, func(t *testing.T) DB {
		s := testkit.Must(OpenMemory(t.Context()))
		t.Cleanup(func() { testkit.Check(t, s.Close()) })
		return s
	})
}

// Failures of each kind run beside good updates, so on SQLite they share batches.
func testFailedUpdates(t *testing.T, s DB) {
	refusal := errors.New("refused")
	endings := []struct {
		end  func(*Tx) error
		want func(error) bool
	}{
		{func(*Tx) error { return nil }, func(err error) bool { return err == nil }},
		{func(*Tx) error { return refusal }, func(err error) bool { return errors.Is(err, refusal) && errors.Unwrap(err) == nil }},
		{func(*Tx) error { panic("boom") }, func(err error) bool { return strings.HasPrefix(fmt.Sprint(err), "panic: boom") }},
		{func(tx *Tx) error {
			_ = tx.Exec(`INSERT INTO player_keys (fingerprint, player, added) VALUES ('k', 'nobody', 0)`)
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
				return s.Update(func(tx *Tx) error {
					if err := addPlayer(tx, fmt.Sprint(i)); err != nil {
						return err
					}
					return ending.end(tx)
				})
			}()
			missing := findPlayer(s, fmt.Sprint(i))
			if !ending.want(err) || (missing == nil) != (err == nil) {
				t.Errorf("update %d returned %v, and reading it back %v", i, err, missing)
			}
		})
	}
	running.Wait()
	testkit.Equal(t, count(t, s, "players"), 10)
}

// countTogether has every node add to one number at once, by reading and then writing.
func countTogether(t *testing.T, nodes ...DB) {
	addMatch(t, nodes[0])
	var running sync.WaitGroup
	for i := range 60 {
		running.Go(func() {
			err := nodes[i%len(nodes)].Update(func(tx *Tx) error {
				return tx.Exec(`UPDATE matches SET version = $1`, testkit.Must(moves(tx))+1)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	wantMoves(t, nodes[0], 60)
}

func testUpdatesTakeTurns(t *testing.T, s DB) { countTogether(t, s) }

func testClosed(t *testing.T, s DB) {
	addMatch(t, s)
	testkit.Check(t, s.Ping(t.Context()), s.Close())
	for i, err := range []error{s.Ping(t.Context()), testkit.ErrorOf(moves(s)), move(s), s.Update(func(*Tx) error { return nil })} {
		if err == nil || errors.Is(err, fault.ErrUncertain) {
			t.Errorf("call %d on a closed database returned %v", i, err)
		}
	}
}
