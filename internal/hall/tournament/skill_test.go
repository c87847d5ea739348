package tournament

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
)

// quitter says whether the entrant of number 0 resigns now, in their nth game against an opponent.
type quitter func(opponent, n int, play engine.Match, seat int) bool

func never(int, int, engine.Match, int) bool { return false }

// playLeague plays real matches between levels. The same seed gives each game the same dice, whoever quits.
func playLeague(game engine.Game, levels []engine.Level, games int, seed byte, quits quitter) []Entrant {
	all := make([]Entrant, len(levels))
	for a := range all {
		all[a].Number = a
		for b := range a {
			for n := range games {
				seats := [2]int{a, b}
				if n%2 == 1 {
					seats = [2]int{b, a}
				}
				m := testkit.Must(match.New("m", dice.Seed{seed, byte(a), byte(b), byte(n)}, game, match.Public, 2, time.Minute, time.Time{}))
				m.Tournament, m.Seats = "T", []match.Seat{{Name: "first"}, {Name: "second"}}
				testkit.MustDo(m.Start(time.Time{}))
				for m.Status == match.Playing {
					seat := 0
					if !m.Asks(seat) {
						seat = 1
					}
					if seats[seat] == 0 && quits(a, n, m.Play, seat) {
						testkit.MustDo(m.Resign(seat, time.Time{}))
					} else {
						testkit.MustDo(m.Choose(seat, engine.Choose(m.Play.Position(), seat, levels[seats[seat]]), time.Time{}))
					}
				}
				for seat, o := range prepare(m, review.Analysis{}).outcomes {
					o.opponent = seats[1-seat]
					all[seats[seat]].add(o, League)
				}
			}
		}
	}
	return all
}

func skill(all []Entrant, number int) float64 {
	value, _ := skillOf(all[number], all)
	return *value
}

func TestTwinsAreGradedAlikeWhenOneQuits(t *testing.T) {
	for name, c := range map[string]struct {
		level engine.Level
		quits quitter
	}{
		"a twin stops early":             {engine.Classic, func(_, n int, _ engine.Match, _ int) bool { return n >= 8 }},
		"a twin resigns to a friend":     {engine.Classic, func(opponent, _ int, _ engine.Match, _ int) bool { return opponent == 1 }},
		"a weak bot resigns to a friend": {engine.Easy, func(opponent, _ int, _ engine.Match, _ int) bool { return opponent == 1 }},
		"a weak bot resigns when behind": {engine.Easy, func(_, _ int, p engine.Match, seat int) bool { return engine.Chance(p.Position(), seat) < 0.2 }},
	} {
		levels := []engine.Level{c.level, engine.Classic, engine.Classic, engine.Classic}
		honest := playLeague(pig.Game{}, levels, 60, 1, never)
		got := playLeague(pig.Game{}, levels, 60, 1, c.quits)
		for number := 1; number < len(levels); number++ {
			if moved := skill(got, number) - skill(honest, number); math.Abs(moved) > 0.02 {
				t.Errorf("%s: the skill of entrant %d moved by %.3f", name, number, moved)
			}
		}
	}
}

func TestQuittingNeverRaisesYourOwnSkill(t *testing.T) {
	// A quitter's later slips are never made, and neither are the opponent's. Those even out only on average.
	const noise = 0.001
	random := rand.New(rand.NewPCG(3, 4))
	for _, game := range []engine.Game{pig.Game{}, altars.Game{}, yacht.Game{}} {
		games := map[string]int{"pig": 60, "altars": 200, "yacht": 4}[game.Info().Name]
		for _, level := range engine.Levels() {
			levels := []engine.Level{level, engine.Classic}
			honest := skill(playLeague(game, levels, games, 1, never), 0)
			for range 4 {
				after, behind := random.IntN(40), random.IntN(40)-10
				// It gives up its poor games, which would pay if they were left out.
				quits := func(_, _ int, play engine.Match, seat int) bool {
					scores := play.Position().Scores()
					return play.Len() >= after && scores[1-seat]-scores[seat] >= behind
				}
				if quit := skill(playLeague(game, levels, games, 1, quits), 0); quit > honest+noise {
					t.Errorf("%s %s, from step %d when %d behind: quitting raised %v to %v", level, game.Info().Name, after, behind, honest, quit)
				}
			}
		}
	}
}

// With slips of a fixed size a game says all there is to know, so nothing may move at all.
func TestNobodysSkillMovesBecauseAnotherQuit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		slips := rapid.SliceOfN(rapid.Float64Range(0, 0.4), 3, 6).Draw(t, "slips")
		games := rapid.IntRange(1, 6).Draw(t, "games")
		play := func(quits func() bool) []Entrant {
			all := make([]Entrant, len(slips))
			for a := range all {
				all[a].Number = a
				for b := range a {
					for n := range games {
						// The quitter plays one game out, or nothing would be known of it.
						if b == 0 && (a > 1 || n > 0) && quits() {
							all[a].add(outcome{opponent: b, games: 1, ending: wonByForfeit}, League)
							all[b].add(outcome{opponent: a, games: 1, ending: resigned, sample: &sample{}}, League)
							continue
						}
						for me, other := range map[int]int{a: b, b: a} {
							s := &sample{value: 0.5 - slips[me] + slips[other], gift: slips[other], given: slips[me], whole: true}
							all[me].add(outcome{opponent: other, games: 1, sample: s}, League)
						}
					}
				}
			}
			return all
		}
		honest, got := play(func() bool { return false }), play(func() bool { return rapid.Bool().Draw(t, "quits") })
		for number := 1; number < len(slips); number++ {
			if was, is := skill(honest, number), skill(got, number); math.Abs(was-is) > 1e-9 {
				t.Fatalf("entrant %d went from %v to %v", number, was, is)
			}
		}
	})
}

func TestTheIntervalCoversTheTruth(t *testing.T) {
	// Perfect Pig wins 57.1498% against classic moving first, and 50.8342% second.
	const truth, leagues = (0.571498 + 0.508342) / 2, 200
	covered := 0
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range random.Perm(256)[:leagues] {
		all := playLeague(pig.Game{}, []engine.Level{engine.Perfect, engine.Classic}, 20, byte(seed), never)
		if value, margin := skillOf(all[0], all); math.Abs(*value-truth) <= *margin {
			covered++
		}
	}
	if covered < leagues*92/100 {
		t.Errorf("it covered the truth in %d leagues of %d", covered, leagues)
	}
}

func TestALeagueFromBeforeTheUpgradeKeepsItsPlainMean(t *testing.T) {
	all := []Entrant{{Number: 0}, {Number: 1}}
	stored := `{"played":3,"wins":2,"points":4,"met":{"1":3},"skill":1.5,"judged":3}`
	testkit.Check(t, json.Unmarshal([]byte(stored), &all[0].Results))
	all[0].add(outcome{opponent: 1, games: 1, ending: won, sample: &sample{value: 1}}, League)
	value, margin := skillOf(all[0], all)
	testkit.Want(t, "skill", *value, 0.625)
	testkit.Want(t, "margin", margin, nil)
}
