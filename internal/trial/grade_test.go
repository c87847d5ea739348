package trial

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/internal/testkit"
)

type strategy func(p engine.Position, seat int) engine.Action

func level(l engine.Level) strategy {
	return func(p engine.Position, seat int) engine.Action { return engine.Choose(p, seat, l) }
}

// holdAt is a Pig bot.
func holdAt(total int) strategy {
	return func(p engine.Position, seat int) engine.Action {
		if inHand := p.Details().TurnTotal; inHand != nil && (*inHand >= total || p.Scores()[seat]+*inHand >= 100) {
			return "hold"
		}
		return "roll"
	}
}

func seedOf(game int) dice.Seed { return dice.Seed{byte(game), byte(game >> 8)} }

// series is real games between two strategies, which can be judged again as if the first had quit some.
type series struct {
	judge *judge
	// games has each game at every decision, and last at its end.
	games [][]engine.Match
	// weighed remembers the sample of a game that ended at a decision.
	weighed map[[2]int]sample
}

func newSeries(game engine.Game, first, second strategy, games int) *series {
	s := &series{judge: newJudge(game), weighed: map[[2]int]sample{}}
	for i := range games {
		var seats [2]strategy
		seats[i%2], seats[1-i%2] = first, second
		match := testkit.Must(engine.NewMatch(game, 2, seedOf(i)))
		history := []engine.Match{match}
		for len(match.Asked()) > 0 {
			var moves []engine.Move
			for _, seat := range match.Asked() {
				moves = append(moves, engine.Move{Seat: seat, Action: seats[seat](match.Position(), seat)})
			}
			match = must(match.Play(moves...))
			history = append(history, match)
		}
		s.games = append(s.games, history)
	}
	return s
}

// quitting is when a bot gives up: in one game of Every, from a Decision on, once its lead times Sign is at least Margin.
type quitting struct{ Every, Decision, Sign, Margin int }

func drawQuitting(t *rapid.T) quitting {
	return quitting{
		Every:    rapid.SampledFrom([]int{1, 3, 7}).Draw(t, "every"),
		Decision: rapid.SampledFrom([]int{0, 15, 30, 50}).Draw(t, "decision"),
		Sign:     rapid.SampledFrom([]int{-1, 0, 1}).Draw(t, "sign"),
		Margin:   rapid.SampledFrom([]int{0, 15, 30}).Draw(t, "margin"),
	}
}

// samples are from the quitter's side. With the zero quitting, it is honest.
func (s *series) samples(q quitting) []sample {
	var samples []sample
	for i, history := range s.games {
		seat := i % 2
		end := ending{quitter: seat}
		at := slices.IndexFunc(history, func(m engine.Match) bool {
			scores := m.Position().Scores()
			return q.Every > 0 && i%q.Every == 0 && m.Decision() >= q.Decision &&
				slices.Contains(m.Asked(), seat) && q.Sign*(scores[seat]-scores[1-seat]) >= q.Margin
		})
		if at < 0 {
			at, end.quitter = len(history)-1, nobody
		}
		end.played = history[at]
		end.winners, _ = end.played.Position().Result()
		if _, known := s.weighed[[2]int{i, at}]; !known {
			s.weighed[[2]int{i, at}] = s.judge.weigh(end, [2]*entrant{{}, {}}, seat)
		}
		samples = append(samples, s.weighed[[2]int{i, at}])
	}
	if engine.UnitOf(s.games[0][0].Position()) == engine.Points {
		priceLuck(samples)
	}
	return samples
}

func TestQuittingNeverHelpsTheQuitterNorMovesItsOpponent(t *testing.T) {
	for _, c := range []struct {
		name, game     string
		quitter, other strategy
		games          int
	}{
		{"copies", "pig", level(engine.Classic), level(engine.Classic), 200},
		{"a weak quitter", "pig", level(engine.Easy), level(engine.Perfect), 200},
		{"unlike habits", "pig", holdAt(15), holdAt(25), 200},
		{"secret choices", "altars", level(engine.Easy), level(engine.Classic), 1000},
		{"cards", "yacht", level(engine.Easy), level(engine.Classic), 60},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := newSeries(gameOf(c.game, nil), c.quitter, c.other, c.games)
			honest := s.samples(quitting{})
			twin, undisturbed := gradePair(honest).grade, gradePair(otherSide(honest)).grade
			rapid.Check(t, func(t *rapid.T) {
				samples := s.samples(drawQuitting(t))
				if got := gradePair(samples).grade; got.Estimate > twin.Estimate {
					t.Fatalf("the quitter has %v, and its honest twin %v", got, twin)
				}
				got := gradePair(otherSide(samples)).grade
				// A quitter that goes by the position hides some slips, so a little movement remains.
				left := slices.DeleteFunc(samples, func(s sample) bool { return s.quit })
				moved := 4*len(left) >= c.games && math.Abs(got.Estimate-undisturbed.Estimate) > 0.08
				if moved || got.High < undisturbed.Low || got.Low > undisturbed.High {
					t.Fatalf("its opponent has %v, and would have had %v", got, undisturbed)
				}
			})
		})
	}
}

func TestNoMeanMovesWhenABotResignsToWhomItLikes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		strengths := rapid.SliceOfN(rapid.Float64Range(0, 0.3), 3, 6).Draw(t, "strengths")
		// Bot 0 quits: against each opponent from some game on, but against bot 1 never at once.
		stops := rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 2, 7, 20}), len(strengths), len(strengths)).Draw(t, "stops")
		stops[1] = max(stops[1], 2)
		honest := gradesOf(strengths, slices.Repeat([]int{20}, len(strengths)))
		quit := gradesOf(strengths, stops)
		for bot := range strengths {
			gain := overall(quit, bot).Estimate - overall(honest, bot).Estimate
			if gain > 1e-5 || bot != 0 && gain < -1e-5 {
				t.Fatalf("bot %d gains %v", bot, gain)
			}
		}
	})
}

// gradesOf plays 20 games a pair with no luck, in which bot 0 quits against each bot from stops[bot] on.
func gradesOf(strengths []float64, stops []int) [][]pairGrade {
	pairGrades := make([][]pairGrade, len(strengths))
	for a := range strengths {
		for b := range strengths {
			var samples []sample
			for game := 0; game < 20 && a != b; game++ {
				result := 0.5 + strengths[a] - strengths[b]
				s := sample{seat: game % 2, result: result, byPlay: result, quit: a == 0 && game >= stops[b], otherQuit: b == 0 && game >= stops[a]}
				if s.quit {
					s.result = 0
				} else if s.otherQuit {
					s.result = 1
				}
				samples = append(samples, s)
			}
			pairGrades[a] = append(pairGrades[a], gradePair(samples))
		}
	}
	return pairGrades
}

func TestCopiesOfABotAreGradedAlikeWhenOneStops(t *testing.T) {
	report := run(t, Config{Bots: []string{"classic", "classic", "classic", bot("tiring"), "no-such-bot"}, Games: 20})
	for _, bot := range report.Bots[:3] {
		if math.Abs(bot.Estimate-0.5) > 0.04 || bot.SkillLow > 0.5 || bot.SkillHigh < 0.5 {
			t.Errorf("%+v", bot)
		}
	}
	counts := func(b Bot) []int { return []int{b.Judged, b.WonByForfeit, b.Resigned} }
	testkit.Equal(t, counts(report.Bots[1]), []int{44, 36, 0})
	testkit.Equal(t, counts(report.Bots[3]), []int{70, 10, 46})
	testkit.Equal(t, report.Bots[4].Estimate, 0)
	testkit.Contains(t, report.Text(), "Resignations: 0 to 16.", "over 4 games", "Won by forfeit", "classic #2")
}

func TestAYachtBotThatQuitsMostGamesDoesNotBeatItsTwin(t *testing.T) {
	t.Parallel()
	report := run(t, Config{Game: gameOf("yacht", nil), Bots: []string{bot("plain"), bot("rarely"), "easy"}, Games: 20})
	twin, quitter := report.Bots[0], report.Bots[1]
	testkit.Equal(t, []int{twin.Judged, twin.WonByForfeit, quitter.Judged, quitter.Resigned}, []int{21, 19, 40, 38})
	if quitter.Estimate >= twin.Estimate {
		t.Error(report.Text())
	}
}

func TestCrashingAfterGoodLuckEarnsNothing(t *testing.T) {
	// Every game is lost: half by bad luck, and half by a crash after good luck.
	samples := make([]sample, 1000)
	for i := range samples {
		samples[i] = sample{seat: i % 2, luck: -0.5}
		if i%4 < 2 {
			samples[i] = sample{seat: i % 2, quit: true, luck: 0.5}
		}
	}
	testkit.Equal(t, gradePair(samples).grade.Estimate, 0)
}
