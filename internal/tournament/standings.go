package tournament

import (
	"cmp"
	"slices"
	"time"

	"arcade.example/arcade/engine"
)

// Summary is a tournament in a list.
type Summary struct {
	Code    string         `json:"code"`
	Game    string         `json:"game"`
	Options map[string]int `json:"options,omitempty"`
	Format  Format         `json:"format"`
	Status  Status         `json:"status"`
	Minutes int            `json:"minutes,omitempty"`
	// Games is for each pair of a league.
	Games        int  `json:"games,omitempty"`
	ClockSeconds int  `json:"clock_seconds"`
	Private      bool `json:"private"`
	Entrants     int  `json:"entrants"`
	// Ends is when a running arena stops pairing, or when any tournament ended.
	Ends time.Time `json:"ends,omitzero"`
}

func (t Tournament) summary(game engine.Game) Summary {
	s := Summary{
		Code: t.Code, Game: t.Game.Name, Options: game.Info().HouseRules(), Format: t.Format, Status: t.Status,
		Minutes: t.Minutes, Games: t.Games, ClockSeconds: int(t.Clock.Seconds()), Private: t.Private, Entrants: t.Entrants,
	}
	if t.Status == Over || t.Status == Running && t.Format == Arena {
		s.Ends = t.Ends
	}
	return s
}

// Standings is a tournament as anyone with its code may see it. Everyone shares it, so it must not be changed.
type Standings struct {
	Summary
	// GamesLeft is a league's.
	GamesLeft int `json:"games_left,omitempty"`
	// Unit is that of each row's Skill.
	Unit engine.Unit `json:"unit,omitempty"`
	Rows []Row       `json:"rows"`
	// TopTable is the code of the table of the best-placed entrant who is playing.
	TopTable string `json:"top_table,omitempty"`

	creator string
}

// Row is one entrant. Equal points share a rank.
type Row struct {
	Rank     int    `json:"rank"`
	Name     string `json:"name"`
	Played   int    `json:"played"`
	Wins     int    `json:"wins"`
	Points   int    `json:"points"`
	Forfeits int    `json:"forfeits"`
	// Skill is a league's mean result with the luck taken out: a share of wins, or in Points a score.
	Skill *float64 `json:"skill,omitempty"`
	Bot   bool     `json:"bot,omitempty"`
	// OnFire says that an arena's next points are doubled.
	OnFire bool  `json:"on_fire,omitempty"`
	State  State `json:"state,omitempty"`

	player string
}

func standingsOf(t Tournament, game engine.Game, all []Entrant) Standings {
	t.Entrants = len(all)
	s := Standings{Summary: t.summary(game), Rows: []Row{}, creator: t.Creator}
	if t.Format == League {
		s.GamesLeft, s.Unit = gamesLeft(all, t.Games), engine.UnitOf(game.Start(2))
	}
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b Entrant) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.meanSkill(), a.meanSkill()), cmp.Compare(a.Played, b.Played))
	})
	for i, e := range all {
		row := Row{Rank: i + 1, Name: e.Name, Played: e.Played, Wins: e.Wins, Points: e.Points, Forfeits: e.Forfeits, Bot: e.Bot, player: e.Player}
		if i > 0 && e.Points == all[i-1].Points {
			row.Rank = s.Rows[i-1].Rank
		}
		if t.Format == League && e.Judged > 0 {
			row.Skill = new(e.meanSkill())
		}
		if t.Status != Over {
			row.State, row.OnFire = e.State, t.Format == Arena && e.Streak >= onFire
		}
		if row.State == Playing && s.TopTable == "" {
			s.TopTable = e.Table
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

func (r Results) meanSkill() float64 { return r.Skill / float64(max(r.Judged, 1)) }
