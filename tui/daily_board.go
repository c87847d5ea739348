package tui

import (
	"fmt"
	"slices"
	"strconv"

	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

// keyDailyBoard opens it from a finished daily, and keyDaily from the scoreboard.
const (
	keyDailyBoard key = "b"
	keyDaily      key = "d"
)

// dailyBoard shows today's board, or yesterday's with its seed.
type dailyBoard struct {
	base
	cursor
	yesterday bool
	board     daily.Board
	// problem stands in for a board that there is not.
	problem string
}

func (s *dailyBoard) title() (string, string) { return "DAILY", s.board.Date }

func (s *dailyBoard) hide() { s.m.visit.Unfollow(hall.BoardsFeed) }

func (s *dailyBoard) refresh() {
	s.m.visit.Follow(hall.BoardsFeed)
	chosen := ""
	if s.at < len(s.board.Rows) {
		chosen = s.board.Rows[s.at].Name
	}
	board, err := s.m.visit.Daily.Board(daily.Query{Date: pick(s.yesterday, daily.Yesterday, ""), Limit: boardRows})
	if s.board, s.problem = board, ""; err != nil {
		s.board, s.problem = daily.Board{}, err.Error()
	}
	if you := s.board.You; you != nil && !slices.Contains(board.Rows, *you) {
		s.board.Rows = append(s.board.Rows, *you)
	}
	s.at = max(slices.IndexFunc(s.board.Rows, func(row daily.Row) bool {
		return row.Name == chosen || chosen == "" && row.You && row.Rank <= firstPage
	}), 0)
}

func (s *dailyBoard) bind(b *bindings) {
	b.pair(keyLeft, keyRight, "day")
	if len(s.board.Rows) > 0 {
		b.pair(keyUp, keyDown, "move")
		b.add(keyChoose, "profile")
	}
	b.add(keyBack, "back")
}

func (s *dailyBoard) press(k key) {
	switch k {
	case keyLeft, keyRight:
		s.yesterday, s.board = !s.yesterday, daily.Board{}
		s.refresh()
	case keyChoose:
		s.m.showPlayer(s.board.Rows[s.at].Name)
	case keyBack:
		s.m.pop()
	default:
		s.move(k, len(s.board.Rows))
	}
}

func (s *dailyBoard) draw(c *canvas.Canvas) {
	b := &s.board
	art.Tabs(c, pick(s.yesterday, 1, 0), "Today", "Yesterday")
	if s.problem != "" {
		c.End().End().Centre(canvas.Plain, s.problem)
		return
	}
	about := words.Count(b.Players, "player", "players")
	if b.Par != nil {
		about += fmt.Sprint(", par ", *b.Par)
	}
	c.Right(canvas.Dim, about, c.Width).End()
	breathe(c)
	// A hash takes two rows in a narrow window.
	hashRows := 1 + pick(c.Width < len(b.Commitment), 2, 1)
	end := c.Row() + c.Left() - hashRows*pick(b.Seed == "", 1, 2)
	if len(b.Rows) == 0 {
		c.End().Centre(canvas.Bold, pick(s.yesterday, "Nobody finished.", "Nobody yet: the top spot is free."))
	}
	indent := pick(c.Wide(), 14, 0)
	if len(b.Rows) > 0 {
		c.Right(canvas.Dim, "Score", c.Width-indent-givenUpWidth).Right(canvas.Dim, "Gave up", c.Width-indent).End()
	}
	from, to := s.window(len(b.Rows), end-c.Row()-1)
	for i := from; i < to; i++ {
		s.drawRow(c.To(indent), i, from, to)
	}
	c.SkipTo(end)
	drawHeading(c, pick(b.Seed == "", "Seal; the seed comes tomorrow", "Seal"))
	if drawDigits(c, b.Commitment); b.Seed != "" {
		drawHeading(c, "Seed")
		drawDigits(c, b.Seed)
	}
}

// givenUpWidth is the room for the points that a row gave up.
const givenUpWidth = 9

func (s *dailyBoard) drawRow(c *canvas.Canvas, i, from, to int) {
	row, indent := s.board.Rows[i], c.Col()
	s.pointOrMore(c, i, from, to, len(s.board.Rows))
	style := pick(row.You, canvas.Pink|canvas.Bold, canvas.Plain)
	c.Right(pick(row.Rank <= 3, canvas.Gold|canvas.Bold, canvas.Dim), strconv.Itoa(row.Rank), indent+6).Space(2)
	scoreEnd := c.Width - indent - givenUpWidth
	c.Clip(style, words.DailyName(row), scoreEnd-c.Col()-4).Right(style|canvas.Bold, strconv.Itoa(row.Score), scoreEnd)
	c.Right(canvas.Dim, words.GivenUp(row), c.Width-indent).End()
}
