package progress

import (
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/daily"
)

// Badge is one badge, as a player has or lacks it.
type Badge struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	How   string `json:"how"`
	// Earned is zero while the badge is locked.
	Earned time.Time `json:"earned,omitzero"`
}

// The names of the badges that belong to no one game.
const (
	firstWin    = "first-win"
	beatPerfect = "beat-perfect"
	flawless    = "flawless"
	comeback    = "comeback"
	ratedWin    = "rated-win"
	giantKiller = "giant-killer"
	fullTable   = "full-table"
	onARoll     = "on-a-roll"
	allRounder  = "all-rounder"
	firstDaily  = "first-daily"
	underPar    = "beat-par"
	weekStreak  = "week-streak"
	monthStreak = "month-streak"
	puzzler     = "puzzler"
	oracle      = "oracle"
)

// What they take.
const (
	flawlessDecisions = 15
	comebackChance    = 0.05
	giantLead         = 100
	fullTableSeats    = 4
	rollWins          = 5
	weekDays          = 7
	monthDays         = 30
	puzzlerRun        = 5
	oracleRun         = 15
)

// Badges lists every badge of an arcade, with the times at which a record earned them.
func Badges(games *engine.Catalog, record Record) []Badge {
	var all []Badge
	add := func(name, title, how string) { all = append(all, Badge{name, title, how, record.Badges[name].At}) }
	add(firstWin, "First win", "Win a match.")
	add(beatPerfect, "Beat perfect", "Beat the perfect computer.")
	add(flawless, "Flawless", "Make no slip in a game of 15 or more real choices.")
	add(comeback, "Comeback", "Win after your chance has fallen under 5%.")
	add(ratedWin, "Rated win", "Win a rated match against another player.")
	add(giantKiller, "Giant killer", "Beat someone who is rated 100 points above you.")
	add(fullTable, "Full table", "Win at a table of four or more.")
	add(onARoll, "On a roll", "Win five matches in a row.")
	add(allRounder, "All-rounder", "Win a match of every game.")
	for _, game := range games.Games() {
		for _, feat := range featsOf(game) {
			add(featName(game.Info().Name, feat), feat.Title, feat.How)
		}
	}
	if _, offered := daily.GameOf(games); offered {
		add(firstDaily, "Early bird", "Play today's dice to the end.")
		add(underPar, "Beat par", "Score more than perfect play on today's dice.")
		add(weekStreak, "A week's streak", "Play the daily seven days in a row.")
		add(monthStreak, "A month's streak", "Play the daily thirty days in a row.")
	}
	add(puzzler, "Puzzler", "Solve five puzzles in a run.")
	add(oracle, "Oracle", "Solve fifteen puzzles in a run.")
	return all
}

// EarnedIn lists the badges that a record got from one match.
func EarnedIn(games *engine.Catalog, record Record, match string) (earned []Badge) {
	for _, award := range record.Badges {
		if award.Match == match {
			return slices.DeleteFunc(Badges(games, record), func(b Badge) bool { return record.Badges[b.Name].Match != match })
		}
	}
	return nil
}

func featsOf(game engine.Game) []engine.Feat {
	if awarder, is := game.(engine.Awarder); is {
		return awarder.Feats()
	}
	return nil
}

func featName(game string, feat engine.Feat) string { return game + "/" + feat.Name }
