package trial

import (
	"fmt"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/words"
)

// Report is what a trial found.
type Report struct {
	Game    string         `json:"game"`
	Options map[string]int `json:"options,omitempty"`
	Seed    string         `json:"seed"`
	// Unit is that of the bots' costs. A pair's estimate is always a result.
	Unit  engine.Unit `json:"unit,omitempty"`
	Pairs []Pair      `json:"pairs"`
	Bots  []Bot       `json:"bots"`

	info engine.Info
}

// Pair is the games between two bots, from A's side.
type Pair struct {
	A     string `json:"a"`
	B     string `json:"b"`
	Games int    `json:"games"`
	// Wins and BWins both count a shared win.
	Wins int `json:"wins"`
	Interval
	BWins int `json:"b_wins"`
	// Even counts the games that both won, or neither.
	Even      int `json:"even"`
	Forfeits  int `json:"forfeits"`
	BForfeits int `json:"b_forfeits"`
	// Stopped counts the games that reached MaxMoves.
	Stopped int    `json:"stopped"`
	Verdict string `json:"verdict"`

	// bots are indexes into Report.Bots.
	bots [2]int
}

// Bot is one entrant, over all its games.
type Bot struct {
	Name string `json:"name"`
	// Estimate is the mean of its pairs'.
	Estimate float64 `json:"estimate"`
	// Decisions counts those where the moves differed in worth.
	Decisions int `json:"decisions"`
	// Cost is what its choices gave up in a game, beside perfect play.
	Cost   float64 `json:"cost"`
	Habit  *Habit  `json:"habit,omitempty"`
	Faults []Fault `json:"faults,omitempty"`

	label string
}

// NeverStarted lists the bots whose command could not be run.
func (r Report) NeverStarted() (names []string) {
	for _, bot := range r.Bots {
		if len(bot.Faults) > 0 && bot.Faults[0].Kind == CannotStart {
			names = append(names, bot.label)
		}
	}
	return names
}

// count adds a game in which A had a seat.
func (p *Pair) count(end ending, seat int) {
	winners, _ := end.match.Position().Result()
	p.Games++
	if slices.Contains(winners, seat) {
		p.Wins++
	}
	if slices.Contains(winners, 1-seat) {
		p.BWins++
	}
	if len(winners) != 1 {
		p.Even++
	}
	switch {
	case end.stopped:
		p.Stopped++
	case end.forfeited == seat:
		p.Forfeits++
	case end.forfeited != nobody:
		p.BForfeits++
	}
}

// finished counts the games that were neither forfeited nor stopped.
func (p *Pair) finished() int { return p.Games - p.Forfeits - p.BForfeits - p.Stopped }

func summarise(e *entrant, index int, pairs []Pair) Bot {
	bot := Bot{Name: e.name, Decisions: e.habits.decisions, label: e.label}
	bot.Cost, bot.Habit = e.habits.costliest()
	if e.program != nil {
		bot.Faults = e.program.faults
	}
	var sum, opponents float64
	for _, pair := range pairs {
		switch index {
		case pair.bots[0]:
			sum, opponents = sum+pair.Estimate, opponents+1
		case pair.bots[1]:
			sum, opponents = sum+1-pair.Estimate, opponents+1
		}
	}
	bot.Estimate = rounded(sum / opponents)
	return bot
}

// verdict says whether the interval shows either bot to be better.
func verdict(p Pair, a, b string) string {
	// An interval this close to a half leaves no difference worth more games.
	const slight = 0.005
	forfeits := p.Forfeits + p.BForfeits
	text := "Too close to call: the difference could be chance. More --games would narrow it."
	switch {
	case forfeits == p.Games:
		return "Every game was forfeited, so this says nothing of how well they play."
	case p.finished() == 0:
		return "No game was finished, so this says nothing of how well they play."
	case p.Low > 0.5:
		text = fmt.Sprintf("%s is really better than %s.", a, b)
	case p.High < 0.5:
		text = fmt.Sprintf("%s is really better than %s.", b, a)
	case p.Low >= 0.5-slight && p.High <= 0.5+slight:
		text = "They are evenly matched, to within half a percentage point."
	}
	if forfeits > 0 {
		text += fmt.Sprintf(" That counts %s.", words.Count(forfeits, "forfeit as a loss", "forfeits as losses"))
	}
	return text
}
