package tui

import (
	"slices"
	"strconv"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/text/names"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

// Keys of the scoreboard.
const (
	keyGame   key = "g tab"
	keyPeriod key = "w"
	keyBots   key = "b"
	keySeason key = "s"
)

// boardRows is how many of the best are read.
const boardRows = 50

// firstPage is how many of them any window shows without scrolling.
const firstPage = 8

// scoreboard shows one board at a time.
type scoreboard struct {
	base
	games   []engine.Game
	game    int
	measure ranking.Measure
	// measures is the game's boards, and tabs their names.
	measures   []ranking.Measure
	tabs       []string
	week, bots bool
	// season is the name of the one shown, if one is.
	season     string
	seasons    []ranking.Season
	board      ranking.Board
	subheading string
	titles     []string
	cursor
	// chosen is the name under the cursor, which follows it as the board changes.
	chosen string
}

func newScoreboard(m *Model) *scoreboard {
	s := &scoreboard{base: base{m}, games: m.games.Games()}
	for i, game := range s.games {
		info := game.Info()
		if s.titles = append(s.titles, info.Title); info.Name == m.lastGame {
			s.game = i
		}
	}
	return s
}

func (s *scoreboard) title() (string, string) { return "SCORES", s.subheading }

func (s *scoreboard) hide() { s.m.visit.Unfollow(hall.BoardsFeed) }

func (s *scoreboard) refresh() {
	s.m.visit.Follow(hall.BoardsFeed)
	s.measures, s.tabs = ranking.MeasuresOf(s.games[s.game]), nil
	for _, measure := range s.measures {
		s.tabs = append(s.tabs, words.Capital(measure))
	}
	if !slices.Contains(s.measures, s.measure) {
		s.measure = ranking.Wins
	}
	query := ranking.ScoresQuery{Game: s.games[s.game], Board: s.measure, Period: pick(s.week, ranking.ThisWeek, ranking.AllTime), Bots: s.bots, Limit: boardRows}
	if s.season != "" {
		query.Period, query.Season = ranking.ThisSeason, s.season
	}
	var err error
	if s.board, err = s.m.visit.Boards.Scores(query); !s.m.ok(err) {
		s.board.Rows = nil
	} else if s.seasons, err = s.m.visit.Boards.Seasons(); !s.m.ok(err) {
		s.seasons = nil
	}
	s.subheading = s.titles[s.game] + " · " + words.Period(s.board)
	if s.bots {
		s.subheading += " · bots"
	}
	s.at = max(slices.IndexFunc(s.board.Rows, func(row ranking.Row) bool {
		return row.Name == s.chosen || s.chosen == "" && row.You && row.Rank <= firstPage
	}), 0)
}

func (s *scoreboard) bind(b *bindings) {
	b.pair(keyLeft, keyRight, "board")
	b.add(keyGame, "game")
	b.add(keyPeriod, pick(s.week, "all time", "week"))
	if len(s.seasons) > 0 {
		b.add(keySeason, "season")
	}
	b.add(keyBots, pick(s.bots, "people", "bots"))
	if s.m.visit.Daily.Offered() {
		b.add(keyDaily, "daily")
	}
	if len(s.board.Rows) > 0 {
		b.pair(keyUp, keyDown, "move")
		b.add(keyChoose, "profile")
	}
	b.add(keyBack, "back")
}

func (s *scoreboard) press(k key) {
	switch k {
	case keyBack:
		s.m.pop()
		return
	case keyUp, keyDown:
		s.move(k, len(s.board.Rows))
		s.chosen = s.board.Rows[s.at].Name
		return
	case keyDaily:
		s.m.push(&dailyBoard{base: s.base})
		return
	case keyChoose:
		s.m.showPlayer(s.board.Rows[s.at].Name)
		return
	case keyLeft, keyRight:
		s.measure = neighbour(s.measures, s.measure, k)
	case keyGame:
		s.game = turn(s.game, keyRight, len(s.games))
	case keyPeriod:
		s.week, s.season = !s.week, ""
	case keySeason:
		s.week, s.season = false, s.earlierSeason()
	case keyBots:
		s.bots = !s.bots
	}
	s.chosen = ""
	s.refresh()
}

// earlierSeason steps from the season under way back to the first, and then to none.
func (s *scoreboard) earlierSeason() string {
	next := 1 + slices.IndexFunc(s.seasons, func(season ranking.Season) bool { return season.Name == s.season })
	if next == len(s.seasons) {
		return ""
	}
	return s.seasons[next].Name
}

// legend names the column of figures, and says what they are.
func (s *scoreboard) legend() (column, about string) {
	switch s.measure {
	case ranking.Rated:
		return "Rating", "Glicko-2, from one-on-one games."
	case ranking.Accuracy:
		return "Cost", pick(s.board.Unit == engine.Points, "Points", "Chance") + " given up a move; low is best."
	case ranking.Best:
		return "Best", "Top score alone, without the coach."
	}
	return "Wins", "Games won, without the coach."
}

func (s *scoreboard) draw(c *canvas.Canvas) {
	art.Tabs(c, slices.Index(s.measures, s.measure), s.tabs...)
	if width := art.TabsWidth(s.titles...); art.TabsWidth(s.tabs...)+width <= c.Width {
		c.To(c.Width - width)
	} else {
		c.End()
	}
	column, about := s.legend()
	art.Tabs(c, s.game, s.titles...)
	c.End().Space(1).Text(canvas.Dim, about).End()
	breathe(c)
	s.drawRow(c, canvas.Dim, canvas.Dim, "#", "Player", column, "Played", "Won", "Lost")
	rows, you := s.board.Rows, s.board.You
	below := canvas.Height(s.board.Note, c.Width) + 1
	if you != nil {
		below++
	}
	if len(rows) == 0 && rows != nil {
		breathe(c)
		// The note says how to get on the board, so the picture gives way to it.
		if die := s.m.art.Die(canvas.Gold, 1, pick(c.Wide(), art.Big, art.Small)); die.Height()+2+below <= c.Left() {
			c.Show(die)
		}
		c.End().Centre(canvas.Bold, "Nobody yet: the top spot is free.")
	}
	from, to := s.window(len(rows), c.Left()-below)
	shown := false
	for i, row := range rows[from:to] {
		if from+i == s.at {
			c.Text(canvas.Pink|canvas.Bold, "▸")
		}
		s.drawStanding(c, row)
		shown = shown || row.You
	}
	if you != nil && !shown {
		c.Fill(canvas.Dim, "·", c.Width).End()
		s.drawStanding(c, *you)
	}
	c.End().Centre(canvas.Dim, s.board.Note)
}

func (s *scoreboard) drawStanding(c *canvas.Canvas, row ranking.Row) {
	style, medal := canvas.Plain, canvas.Dim
	if row.Rank <= 3 && !row.Unranked {
		medal = canvas.Gold | canvas.Bold
	}
	if row.You {
		style = canvas.Pink | canvas.Bold
	}
	s.drawRow(c, style, medal, pick(row.Unranked, "-", strconv.Itoa(row.Rank)), row.Name, words.Figure(s.board.Unit, row), strconv.Itoa(row.Played), strconv.Itoa(row.Wins), strconv.Itoa(row.Losses))
}

func (s *scoreboard) drawRow(c *canvas.Canvas, style, rankStyle canvas.Style, rank, name, score, played, won, lost string) {
	c.Right(rankStyle, rank, 6).Space(2)
	if !c.Wide() {
		c.Clip(style, name, names.MaxWidth).Right(style|canvas.Bold, score, c.Width).End()
		return
	}
	if s.measure == ranking.Best {
		c.Clip(style, name, names.MaxWidth).Right(style|canvas.Bold, score, c.Width-14).Right(style, played, c.Width-2).End()
		return
	}
	// The board of wins needs no column for them, so the others move up.
	end := c.Width - pick(s.board.Board == ranking.Wins, 11, 20)
	c.Clip(style, name, names.MaxWidth).Right(style|canvas.Bold, score, end-12).Right(style, played, end)
	if s.board.Board != ranking.Wins {
		c.Right(style, won, c.Width-11)
	}
	c.Right(style, lost, c.Width-2).End()
}
