package command

import (
	"fmt"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/protocol"
	"arcade.example/arcade/internal/words"
)

// lineFace is the classic prompt game: whole sentences and no escape codes.
type lineFace struct {
	*call
	// waitingFor is the "Waiting for" already said in this turn or round.
	waitingFor string
	// waited says that others have had the move since we were last asked.
	waited bool
	// atTable says that the table's code has been given.
	atTable bool
}

var _ protocol.Person = (*lineFace)(nil)

func (l *lineFace) Gathering(view hall.View, before []match.SeatView) {
	if before == nil {
		l.introduceTable(view)
	}
	was, now := seated(before, view.You), seated(view.Seats, view.You)
	for _, name := range now {
		if !slices.Contains(was, name) {
			l.Say(name + " is at the table.")
		}
	}
	for _, name := range was {
		if !slices.Contains(now, name) {
			l.Say(name + " has left the table.")
		}
	}
	l.sayWaiting("Waiting for " + words.Count(words.Unfilled(view.Seats), "more player", "more players") + ".")
}

// seated names the others who have sat down.
func seated(seats []match.SeatView, you int) (names []string) {
	for seat, s := range seats {
		if seat != you && !s.Free && !s.Invited {
			names = append(names, words.Seat(seats, you, seat))
		}
	}
	return names
}

func (l *lineFace) introduceTable(view hall.View) {
	l.atTable = true
	l.Sayf("Table %s: %s, %d seats, %s a decision.", view.Code, words.Title(view.Game.Info()), len(view.Seats), words.Span(view.Clock))
	if view.Status != match.Waiting {
		return
	}
	l.Say("To invite a friend, send this line:\n  " + view.Invite)
	switch {
	case view.Host:
		l.Say("Type start to fill the seats with computers, or leave to give up yours.")
	case view.You >= 0:
		l.Say("Type leave to give up your seat.")
	}
}

func (l *lineFace) Opening(view hall.View, from engine.Position, caughtUp bool) {
	info := view.Game.Info()
	if view.Kind != match.Solo && !l.atTable {
		l.introduceTable(view)
	}
	others := words.List(words.Company(view.Seats, view.You), "and")
	if view.You < 0 {
		l.Sayf("%s, %s. You are watching %s.", words.Title(info), info.Tagline, others)
	} else {
		l.Sayf("%s, %s. You play %s.", words.Title(info), info.Tagline, others)
	}
	if view.Status == match.Playing && view.Note != "" {
		l.Say(view.Note)
	}
	if l.hashes {
		l.Say("The dice are sealed. Commitment: " + view.Commitment)
	} else {
		l.Say("The dice are sealed. Type seal to read the commitment.")
	}
	if view.Coached {
		l.Say(words.CoachNotice)
	}
	if view.You >= 0 && view.Status == match.Playing {
		l.Say(howToMove(info.Controls))
	}
	if caughtUp && view.Len > 0 && view.Status == match.Playing {
		l.Say("\nResuming the match. Last played:")
		last := view.Events(view.Len - 1)[0]
		l.sayEvent(view, last)
		l.Say("Scores: " + scoresAt(view, from))
	}
	for seat, s := range view.Seats {
		if s.Away && !s.Resigned && seat != view.You && view.Status == match.Playing {
			l.Presence(view, seat)
		}
	}
	l.Say("")
}

func (l *lineFace) Event(view hall.View, event engine.Event) {
	l.sayEvent(view, event)
	_, over := event.After.Result()
	total := event.After.Details().TurnTotal
	if event.Steps[0].Action == engine.Cut || over || total != nil && *total > 0 {
		return
	}
	// A round, or a turn, has ended.
	l.Say("Scores: " + scoresAt(view, event.After) + "\n")
	l.waitingFor = ""
}

func (l *lineFace) sayEvent(view hall.View, event engine.Event) {
	for _, step := range event.Steps {
		l.Say(words.Step(words.Seat(view.Seats, view.You, step.Seat), step, event.After))
	}
}

func (l *lineFace) Presence(view hall.View, seat int) {
	name := words.Seat(view.Seats, view.You, seat)
	if view.Seats[seat].Away {
		l.Say(name + " has dropped out. The seat waits, and its clock runs.")
	} else {
		l.Say(name + " is back.")
	}
}

// Declined is silent at a closed table, whose error names them all.
func (l *lineFace) Declined(view hall.View, name string) {
	if view.Status != match.Closed {
		l.Say(words.Declined([]string{name}))
	}
}

func (l *lineFace) Ask(view hall.View, odds *engine.Odds, again bool) {
	if l.waited && l.Visit.Account.Prefs().Bell {
		l.Say("Your move.\a")
	}
	l.waited = false
	if !again {
		l.sayDecision(view, odds)
	}
	question := movePrompt(view.Game.Info().Controls, view.Legal)
	if !view.Deadline.IsZero() {
		question = fmt.Sprintf("%s left. %s", words.Span(view.Deadline.Sub(l.Visit.Now())), question)
	}
	l.Prompt(question)
}

func (l *lineFace) sayDecision(view hall.View, odds *engine.Odds) {
	advice := view.Position.Advice(view.You)
	if total := view.Position.Details().TurnTotal; total != nil && *total > 0 {
		advice = scoresAt(view, view.Position) + " " + advice
	}
	l.Say(advice)
	if odds != nil {
		l.Say(words.CoachSentence(view.Position, view.You, *odds))
	}
}

func (l *lineFace) Idle(view hall.View) {
	var names []string
	for _, seat := range words.Awaited(view.Seats) {
		names = append(names, words.Seat(view.Seats, view.You, seat))
	}
	l.sayWaiting("Waiting for " + words.List(names, "and") + ".")
}

func (l *lineFace) sayWaiting(sentence string) {
	if sentence != l.waitingFor {
		l.waitingFor, l.waited = sentence, true
		l.Say(sentence)
	}
}

func (l *lineFace) Over(view hall.View) {
	l.Say("Final scores: " + scoresAt(view, view.Position))
	l.Say(words.Outcome(view.Seats, view.You, view.Winners, view.Position.Scores()))
	if view.Note != "" {
		l.Say(view.Note)
	}
	if l.hashes {
		l.Say("The seed was " + view.Seed)
	}
	if view.Reviewable {
		l.Sayf("Luck or skill? Run review %s. For the log and the seed, run record %[1]s.", view.Match)
	} else {
		l.Sayf("For the log and the seed, run record %s.", view.Match)
	}
}

func scoresAt(view hall.View, position engine.Position) string {
	return standing(view.Seats, view.You, view.Game.Start(len(view.Seats)), position)
}

func (l *lineFace) Tell(kind protocol.Kind, text string) { l.tell(kind, text) }

func (l *lineFace) Complain(err error) { l.complain(err) }

func (l *lineFace) Withdraw() { l.Prompt("") }

func (l *lineFace) Live() bool { return l.PTY }

func (l *lineFace) Read(line string, declared []engine.Control, legal []engine.Action) protocol.Request {
	return readTyped(line, declared, legal)
}

func (l *lineFace) Explain(view hall.View, word string) (answered bool) {
	switch word {
	case protocol.Help:
		l.columns(matchHelp(view.Game.Info()))
	case protocol.Seal:
		l.hashes = true
		l.Say("Commitment: " + view.Commitment)
	case protocol.Rules:
		l.Say(rulesText(view.Game.Info()))
	default:
		return l.hintAtKeyboard(word)
	}
	return true
}
