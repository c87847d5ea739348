package tui

import (
	"strings"

	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

// leastGameStart leaves room for a result of four letters.
const leastGameStart = 7

// history lists the player's finished matches.
type history struct {
	base
	cursor
	matches []pastMatch
	read    bool
	// gameStart is the column of the games. The scores would end gameWidth further on, if no title were shortened.
	gameStart, gameWidth int
}

type pastMatch struct {
	match.Summary
	game, score, company, when string
	// story says how the match ended, and what it did not count for.
	story string
	// aboutReview invites to the review, or says why there is none.
	aboutReview string
	// result is the first column.
	result string
}

func (*history) title() (string, string) { return "HISTORY", "latest first" }

func (s *history) refresh() {
	matches, err := s.m.visit.Matches.History(fault.MaxRows)
	if !s.m.ok(err) {
		return
	}
	s.matches, s.read = s.matches[:0], true
	s.gameStart, s.gameWidth = leastGameStart, 14
	for _, m := range matches {
		mark := words.Uncounted(m)
		story := "You " + words.Result(m) + "."
		if m.Alone() {
			story = words.Outcome(m.Seats, m.You, m.Winners, m.Scores)
		}
		past := pastMatch{
			Summary: m, result: resultOf(m), game: words.TitleOf(s.m.games, m.Game, m.Options), score: words.Scoreline(m),
			company:     words.BriefCompany(m) + pick(mark == "", "", " ("+mark+")"),
			story:       strings.TrimSpace(story + " " + m.Note),
			when:        words.Span(s.m.visit.Now().Sub(m.Ended)) + " ago",
			aboutReview: "Was it the dice, or was it you?",
		}
		if !m.Reviewable {
			past.aboutReview = pick(len(m.Seats) == 2, "This game has no review.", "This game's review needs two seats.")
		}
		if m.Ruling == match.RuledTooLong {
			past.aboutReview = ""
		}
		if len(m.Options) > 0 {
			past.story = "House rules: " + words.HouseRules(m.Options) + ". " + past.story
		}
		s.matches = append(s.matches, past)
		s.gameStart = max(s.gameStart, len(past.result)+3)
		s.gameWidth = max(s.gameWidth, canvas.Width(past.game)+1+len(past.score))
	}
	s.fit(len(s.matches))
}

// resultOf says in a word or two how a match went.
func resultOf(past match.Summary) string {
	switch {
	case past.Ruling == match.RuledTooLong:
		return "none"
	case past.SharedWin():
		return "SHARED WIN"
	case past.Won():
		return "WON"
	case past.Alone():
		return pick(past.Seats[0].Resigned, "quit", "done")
	case len(past.Seats) > 2 && len(past.Winners) > 0:
		return words.Ordinal(words.Places(past.Scores, past.Winners, words.Resigned(past.Seats))[past.You])
	}
	return "lost"
}

func (s *history) bind(b *bindings) {
	if len(s.matches) > 0 {
		b.pair(keyUp, keyDown, "move")
		b.add(keyChoose, "open")
		if s.matches[s.at].Reviewable {
			b.add(keyReview, "review")
		}
	}
	b.add(keyBack, "back")
}

func (s *history) press(k key) {
	switch k {
	case keyChoose:
		s.m.showResult(s.matches[s.at].Summary)
	case keyReview:
		s.m.review(s.matches[s.at].Match)
	case keyBack:
		s.m.pop()
	default:
		s.move(k, len(s.matches))
	}
}

func (s *history) draw(c *canvas.Canvas) {
	blankRowIfWide(c)
	if len(s.matches) == 0 {
		if s.read {
			c.End().Show(s.m.art.Die(canvas.Dim, 0, art.Small)).End().Centre(canvas.Bold, "No finished matches yet.")
			c.Centre(canvas.Dim, "Play one, and come back to see how much of it was luck.")
		}
		return
	}
	gameStart := pick(c.Wide(), s.gameStart, leastGameStart)
	scoreEnd := min(gameStart+s.gameWidth, c.Width/2+9)
	c.To(gameStart).Text(canvas.Dim, "Game").Right(canvas.Dim, "Score", scoreEnd).Space(pick(c.Wide(), 3, 1)).Text(canvas.Dim, "With")
	if c.Wide() {
		c.Right(canvas.Dim, "Ended", c.Width)
	}
	c.End()
	// The room for the longest story, so that the list keeps still.
	below := pick(c.Wide(), 5, 6)
	from, to := s.window(len(s.matches), c.Left()-below)
	for i := from; i < to; i++ {
		match := &s.matches[i]
		style := s.point(c, i)
		result := pick(match.SharedWin() && !c.Wide(), "TIE", match.result)
		c.Text(pick(match.Won(), canvas.Green|canvas.Bold, canvas.Dim), result).To(gameStart)
		c.Clip(style, match.game, scoreEnd-c.Col()-1-len(match.score)).Right(style, match.score, scoreEnd).Space(pick(c.Wide(), 3, 1))
		if c.Wide() {
			c.Clip(style, match.company, c.Width-c.Col()-10).Right(canvas.Dim, match.when, c.Width)
		} else {
			c.Text(style, match.company)
		}
		c.End()
	}
	chosen := &s.matches[s.at]
	c.SkipTo(c.Row() + c.Left() - below)
	c.End()
	drawHeading(c, "Match "+chosen.Match)
	c.Wrap(canvas.Plain, chosen.story)
	c.Text(canvas.Dim, chosen.aboutReview).End()
}
