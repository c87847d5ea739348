package tui

import (
	"cmp"
	"fmt"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
	"arcade.example/arcade/tui/internal/board"
	"arcade.example/arcade/tui/internal/canvas"
)

// wording is the game screen's text, made when the match changes and not for each frame.
type wording struct {
	heading, subheading string
	names               []string
	nameWidth           int
	// terms describes a waiting table.
	terms string

	headline                  line
	summary, advice, coaching string

	outcome, tally, again string
}

func (g *game) title() (string, string) { return g.heading, g.subheading }

func (g *game) opponentLevel() engine.Level { return g.view.Seats[1].Level }

func (g *game) reword() {
	g.wordTable()
	switch {
	case g.view.Status == hall.Waiting:
		g.terms = fmt.Sprintf("Code %s · %s · %s a move", g.view.Code, g.view.Kind, words.Span(g.view.Clock))
	case g.finished():
		g.wordFinish()
	case g.show.board != nil:
		g.wordTurn()
	}
}

func (g *game) wordTable() {
	view, info := &g.view, g.view.Game.Info()
	g.heading, g.subheading = strings.ToUpper(info.Title), info.Tagline
	if view.Kind == hall.Solo {
		g.subheading += " · vs " + string(g.opponentLevel())
	}
	if view.Spectators > 0 {
		g.subheading += fmt.Sprintf(" · %d watching", view.Spectators)
	}
	g.names, g.nameWidth = g.names[:0], 0
	for seat := range view.Seats {
		name := words.Seat(view.Seats, view.You, seat)
		g.names, g.nameWidth = append(g.names, name), max(g.nameWidth, canvas.Width(name))
	}
}

func (g *game) wordTurn() {
	b, you := g.show.board, g.view.You
	g.summary, g.advice, g.coaching = b.Summary.Text, "", ""
	if g.summary != "" && b.Summary.Seat != board.Nobody {
		g.summary = g.names[b.Summary.Seat] + " " + g.summary
	}
	if g.myMove() {
		g.headline, g.advice = line{canvas.Pink | canvas.Bold, "YOUR TURN"}, strings.ReplaceAll(b.Position.Advice(you), ". ", ".\n")
		if odds, on := g.handle.Odds(); on && g.coach {
			g.coaching = coaching(odds, g.view.Legal)
		}
		return
	}
	if g.show.busy() {
		g.wordPlayback()
	} else {
		g.wordWait()
	}
}

func (g *game) wordPlayback() {
	b, tumbling := g.show.board, g.show.tumble > 0
	if tumbling && b.Summary.Seat != board.Nobody {
		g.summary = ""
	}
	switch seat := g.show.dice().Seat; {
	case b.Throw.Blow != "" && !tumbling:
		g.headline = line{canvas.Red | canvas.Bold, b.Throw.Blow}
	case len(g.show.queue) == 0:
		g.headline, g.summary = line{g.colour(seat) | canvas.Bold, "That settles it!"}, ""
	case tumbling && seat == g.view.You:
		g.headline = line{g.colour(seat) | canvas.Bold, "Rolling…"}
	default:
		if !tumbling {
			seat = g.show.queue[0].Steps[0].Seat
		}
		g.headline = line{g.colour(seat) | canvas.Bold, g.names[seat] + pick(seat == g.view.You, " play…", " plays…")}
	}
}

func (g *game) wordWait() {
	var awaited []int
	for seat, s := range g.view.Seats {
		if s.Choosing {
			awaited = append(awaited, seat)
		}
	}
	g.headline = line{canvas.Bold, "Waiting for " + words.Count(len(awaited), "player", "players")}
	if len(awaited) == 1 {
		g.headline = line{g.colour(awaited[0]) | canvas.Bold, "Waiting for " + g.names[awaited[0]]}
	}
	switch you := g.view.You; {
	case len(awaited) == 1 && g.view.Seats[awaited[0]].Away:
		g.advice = "They are away.\nThe seat waits while the clock runs."
	case you < 0:
		g.advice = "You are watching."
	case g.show.board.Lanes[you].Asked:
		g.advice = "Your choice is in, and secret until all have chosen."
	}
}

func coaching(odds engine.Odds, legal []engine.Action) string {
	text := "Coach: " + words.Percent(odds.Value) + " to win."
	if len(legal) == 1 {
		return text
	}
	separator := "\n"
	for _, action := range legal {
		text += separator + string(action) + " " + words.Percent(odds.Moves[action])
		if action == odds.Best {
			text += " (best)"
		}
		separator = " · "
	}
	return text
}

func (g *game) wordFinish() {
	view := &g.view
	g.outcome = "GAME OVER. " + words.Outcome(view.Seats, view.You, view.Winners)
	switch {
	case view.You < 0:
		return
	case view.Kind == hall.Solo:
		g.again = "Play again? y/n"
	case view.Rematch != "":
		g.again = "A rematch is on offer. Join it? y/n"
	case view.NoRematch:
		g.again = words.Declined(view.Declined)
	default:
		g.again = strings.TrimSpace(words.Declined(view.Declined) + " Rematch? y/n")
	}
	if g.tally != "" {
		return
	}
	profile, err := g.m.visit.Profile()
	if !g.m.ok(err) {
		return
	}
	record := profile.Games[view.Game.Info().Name]
	g.tally = words.Tally(record)
	if view.Kind != hall.Solo {
		people := record.Versus[hall.People]
		g.tally = fmt.Sprintf("Against people you have won %d of %d.", people.Wins, people.Played)
		if record.Rating != nil {
			g.tally += " Rating " + words.Rating(record.Rating) + "."
		}
	}
}

func (g *game) farewell() string {
	view := &g.view
	switch {
	case view.You < 0 || view.Status == hall.Over || view.Status == hall.Closed || view.Seats[view.You].Resigned:
		return ""
	case view.Fleeting:
		return ""
	case g.m.visit.Guest():
		return words.GuestNotice
	}
	return fmt.Sprintf("Your game of %s waits for you. %s", view.Game.Info().Title,
		cmp.Or(view.Invite, "Reconnect to go on."))
}
