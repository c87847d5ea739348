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
			ending := map[int]ending{seat: won, 1 - seat: lost, 2: sharedWin}[winner]
			e.add(outcome{opponent: pair[1-seat], games: 1, first: seat == 0, ending: ending}, f.format)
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
			for _, pair := range pairArena(free, crowdOf(f.all)) {
				f.start(pair)
				if repeat(pair[0], pair[1]) {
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
	testkit.Equal(t, pairArena(free, crowdOf(free)), []pairing{{1, 2}})
}

func crowdOf(all []Entrant) crowd {
	there := crowd{}
	for _, e := range all {
		there[e.Number] = nil
	}
	return there
}

func TestAnArenaPairsNobodyAcrossABlockAndNeverStallsForOne(t *testing.T) {
	for seed := range uint64(300) {
		f := newField(t, seed, Arena)
		var blocks [][2]int
		allowed := false
		for i, a := range f.all {
			for _, b := range f.all[:i] {
				if f.random.IntN(2) == 0 {
					blocks = append(blocks, [2]int{a.Number, b.Number})
				} else {
					allowed = true
				}
			}
		}
		there := crowdOf(f.all)
		there.keepApart(blocks)
		for round := range 30 {
			free := slices.DeleteFunc(slices.Clone(f.all), func(e Entrant) bool { return e.State == Playing })
			for _, pair := range pairArena(free, there) {
				if slices.Contains(blocks, [2]int{max(pair[0], pair[1]), min(pair[0], pair[1])}) {
					t.Fatalf("seed %d: %v meet across a block", seed, pair)
				}
				f.start(pair)
			}
			if allowed && len(f.playing) == 0 {
				t.Fatalf("seed %d: two could play, and nobody is paired", seed)
			}
			f.endSome(round)
		}
	}
}

func TestForfeitsWaitUntilTheyHoldSomebodyUp(t *testing.T) {
	all := []Entrant{{Number: 0}, {Number: 1}, {Number: 2}, {Number: 3}}
	noShow := func(e Entrant) bool { return e.Number >= 2 }
	testkit.Equal(t, forfeitRest(all, noShow, 3, true), nil)
	all[0].Met, all[1].Met = map[int]int{1: 3, 3: 1}, map[int]int{0: 3}
	all[3].Met = map[int]int{0: 1}
	var got [][3]int
	for _, e := range forfeitRest(all, noShow, 3, true) {
		got = append(got, [3]int{e.WonByForfeit, e.Forfeits, e.Judged})
	}
	testkit.Want(t, "won by forfeit, forfeited and judged", got, [][3]int{{5, 0, 0}, {6, 0, 0}, {0, 9, 9}, {0, 8, 8}})
	testkit.Want(t, "the entrants as they were read", all[0].Met, map[int]int{1: 3, 3: 1})
}

func BenchmarkForfeitsOfAFullLeague(b *testing.B) {
	all := make([]Entrant, maxLeague)
	for i := range all {
		all[i].Number = i
	}
	for b.Loop() {
		forfeitRest(all, func(e Entrant) bool { return e.Number > 0 }, MaxGames, true)
	}
}
