package tournament

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"arcade.example/arcade/internal/testkit"
)

// field plays a tournament with no store. Its matches end, and its entrants turn up, in a seeded order.
type field struct {
	t       *testing.T
	random  *rand.Rand
	format  Format
	all     []Entrant
	playing []pairing
}

func newField(t *testing.T, seed uint64, format Format) *field {
	f := &field{t: t, random: rand.New(rand.NewPCG(seed, 0)), format: format}
	number := 0
	for range 2 + f.random.IntN(9) {
		// Those who left before the start leave gaps.
		number += f.random.IntN(2)
		f.all = append(f.all, Entrant{Number: number, State: Ready})
		number++
	}
	return f
}

func (f *field) at(number int) *Entrant {
	return &f.all[slices.IndexFunc(f.all, func(e Entrant) bool { return e.Number == number })]
}

// someFree leaves out one in four of the free, who have stepped away.
func (f *field) someFree() []Entrant {
	return slices.DeleteFunc(slices.Clone(f.all), func(e Entrant) bool { return e.State == Playing || f.random.IntN(4) == 0 })
}

func (f *field) start(pair pairing) {
	for _, number := range pair {
		if f.at(number).State == Playing {
			f.t.Fatalf("entrant %d is in two matches", number)
		}
		f.at(number).State = Playing
	}
	f.playing = append(f.playing, pair)
}

func (f *field) endSome(round int) {
	f.playing = slices.DeleteFunc(f.playing, func(pair pairing) bool {
		if f.random.IntN(2) == 0 {
			return false
		}
		winner := f.random.IntN(3) // 2 is both
		for seat, number := range pair {
			e := f.at(number)
			e.State, e.Since = Ready, time.Unix(int64(round), 0)
			e.Results = e.after(outcome{opponent: pair[1-seat], first: seat == 0, won: winner != 1-seat, lost: winner != seat}, f.format)
		}
		return true
	})
}

func TestEveryPairOfALeaguePlaysItsGamesInAlternateSeats(t *testing.T) {
	for seed := range uint64(300) {
		f := newField(t, seed, League)
		games, firsts := 1+f.random.IntN(5), map[pairing][]int{}
		for round := 0; gamesLeft(f.all, games) > 0; round++ {
			if round > 5000 {
				t.Fatalf("seed %d: the league stalls", seed)
			}
			for _, pair := range pairLeague(f.someFree(), games) {
				f.start(pair)
				key := pairing{min(pair[0], pair[1]), max(pair[0], pair[1])}
				firsts[key] = append(firsts[key], pair[0])
			}
			f.endSome(round)
		}
		pairs, points := len(f.all)*(len(f.all)-1)/2, 0
		testkit.Want(t, "pairs that met", len(firsts), pairs)
		for pair, first := range firsts {
			if len(first) != games || len(slices.Compact(slices.Clone(first))) != games {
				t.Fatalf("seed %d: in %d games of %v the first seats were %v", seed, games, pair, first)
			}
		}
		for _, e := range f.all {
			points += e.Points
		}
		testkit.Want(t, "points", points, 2*pairs*games)
		testkit.Want(t, "pairings after the end", len(pairLeague(f.all, games))+len(f.playing), 0)
	}
}

func TestAnArenaRepeatsNoPairAndLeavesNoneWaiting(t *testing.T) {
	for seed := range uint64(300) {
		f := newField(t, seed, Arena)
		last := map[int]int{}
		repeat := func(a, b int) bool { return len(f.all) > 2 && (last[a] == b+1 || last[b] == a+1) }
		for round := range 60 {
			free := f.someFree()
			for _, pair := range pairArena(free, len(f.all)) {
				if f.start(pair); repeat(pair[0], pair[1]) {
					t.Fatalf("seed %d: %v meet again at once", seed, pair)
				}
				last[pair[0]], last[pair[1]] = pair[1]+1, pair[0]+1
			}
			free = slices.DeleteFunc(free, func(e Entrant) bool { return f.at(e.Number).State == Playing })
			for i, a := range free {
				if slices.ContainsFunc(free[:i], func(b Entrant) bool { return !repeat(a.Number, b.Number) }) {
					t.Fatalf("seed %d: %d waits, though an opponent is free", seed, a.Number)
				}
			}
			if len(free) == len(f.all) {
				t.Fatalf("seed %d: everybody is free, and nobody is paired", seed)
			}
			f.endSome(round)
		}
	}
}

func TestTheLongestWaitingGetsTheNearestOnPoints(t *testing.T) {
	free := []Entrant{
		{Number: 0, Since: time.Unix(2, 0), Results: Results{Points: 0}},
		{Number: 1, Since: time.Unix(3, 0), Results: Results{Points: 8}},
		{Number: 2, Since: time.Unix(1, 0), Results: Results{Points: 10, Played: 3, Firsts: 3}},
	}
	testkit.Equal(t, pairArena(free, 3), []pairing{{1, 2}})
}

func TestForfeitsWaitUntilTheyHoldSomebodyUp(t *testing.T) {
	all := []Entrant{{Number: 0}, {Number: 1}, {Number: 2}, {Number: 3}}
	noShow := func(e Entrant) bool { return e.Number >= 2 }
	testkit.Equal(t, forfeitsDue(all, noShow, 1), nil)
	all[0].Met, all[1].Met = map[int]int{1: 1, 3: 1}, map[int]int{0: 1, 2: 1, 3: 1}
	testkit.Equal(t, forfeitsDue(all, noShow, 1), []forfeit{{pairing{0, 2}, [2]bool{false, true}}, {pairing{2, 3}, [2]bool{true, true}}})
}
