package words

import (
	"fmt"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/tournament"
)

// Tournament names one, as in "Pig arena".
func Tournament(games *engine.Catalog, t tournament.Summary) string {
	return TitleOf(games, t.Game, t.Options) + " " + string(t.Format)
}

// TournamentStage says how far one has come, as in "12m left, 6 in".
func TournamentStage(t tournament.Summary, now time.Time) string {
	in := fmt.Sprint(t.Entrants, " in")
	switch {
	case t.Status == tournament.Over:
		return "over, " + in
	case t.Status == tournament.Waiting:
		return "not started, " + in
	case t.Format == tournament.League:
		return "in play, " + in
	case now.Before(t.Ends):
		return Span(t.Ends.Sub(now)) + " left, " + in
	}
	return "last games, " + in
}

// mostAwaited is the most names that Outage lists.
const mostAwaited = 3

// Outage says whom a league waits for after an outage, and until when, or is "".
func Outage(s tournament.Standings, now time.Time) string {
	if !now.Before(s.WaitsUntil) {
		return ""
	}
	who := "its entrants"
	if count := len(s.WaitsFor); count > mostAwaited {
		who = Count(count, "entrant", "entrants")
	} else if count > 0 {
		who = List(s.WaitsFor, "and")
	}
	return fmt.Sprintf("After an outage, the league waits for %s to come back, until %s.", who, s.WaitsUntil.UTC().Format("15:04 UTC"))
}

// TournamentRules says how one is played and scored.
func TournamentRules(t tournament.Summary) string {
	clock := Span(time.Duration(t.ClockSeconds)*time.Second) + " a move"
	if t.Format == tournament.League {
		return fmt.Sprintf("Every pair plays %s, %s. A win is 2 points, and a shared one 1.", Count(t.Games, "game", "games"), clock)
	}
	return fmt.Sprintf("%s, %s. A win is 2 points and a shared one 1, doubled after two wins in a row.",
		Count(t.Minutes, "minute", "minutes"), clock)
}

// Unplayed says which of a row's games were not played out, as in "forfeited 3 and resigned 1", or is "".
func Unplayed(row tournament.Row) string {
	var parts []string
	if row.WonByForfeit > 0 {
		parts = append(parts, fmt.Sprint("won ", row.WonByForfeit, " by forfeit"))
	}
	if row.Forfeits > 0 {
		parts = append(parts, fmt.Sprint("forfeited ", row.Forfeits))
	}
	if row.Resigned > 0 {
		parts = append(parts, fmt.Sprint("resigned ", row.Resigned))
	}
	return List(parts, "and")
}

// Standing says where an entrant is, as in "You are 2nd of 6, with 4 points."
func Standing(s tournament.Standings, row tournament.Row) string {
	text := fmt.Sprintf("You are %s of %d, with %s.", Ordinal(row.Rank), len(s.Rows), Count(row.Points, "point", "points"))
	if row.OnFire {
		text += " Your next win counts double."
	}
	return text
}

// Entrant says what someone who has joined is waiting for.
func Entrant(s tournament.Standings, state tournament.State, row tournament.Row, now time.Time) string {
	switch {
	case state == tournament.Playing:
		return "Your match is in play, and its clock runs."
	case state == tournament.Paused:
		return "You are paused, and will not be paired."
	case s.Status == tournament.Waiting:
		return "You are in. Stay here: play begins when its creator starts it."
	case s.Format == tournament.League && row.Played == (s.Entrants-1)*s.Games:
		return "You have played all your games. The others have " + Count(s.GamesLeft, "game", "games") + " left."
	case s.Format == tournament.Arena && !now.Before(s.Ends):
		return "Time is up. The last matches are finishing."
	}
	return "Finding your next opponent."
}
