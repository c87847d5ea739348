package ranking

import (
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
)

// rule decides what a match that has just ended counts for. One that would
// count uses up one of the day's matches for each pair in it.
func rule(tx *db.Tx, m *match.Match) (match.Ruling, error) {
	switch {
	case m.Play.TooLong():
		return match.RuledTooLong, nil
	case m.Daily != "":
		return ruleDaily(tx, m)
	case m.Coached():
		return match.RuledCoached, nil
	case m.HasNoShow() && len(m.Resignations) > 0:
		return match.RuledNoMove, nil
	case m.Game.Info().HouseRules() != nil:
		return match.RuledHouseRules, nil
	case m.HasNoShow():
		return match.RuledNoMove, nil
	case m.Seats[0].Linked:
		return match.RuledLinked, nil
	}
	most := 0
	for _, pair := range pairsOf(&m.Header) {
		games, err := addPair(tx, pair)
		if err != nil {
			return "", err
		}
		most = max(most, games)
	}
	switch a, b := m.Seats[0], m.Seats[len(m.Seats)-1]; {
	case most > match.MaxPerPair:
		return match.RuledPairLimit, nil
	case len(m.Seats) != 2 || !a.Person() || !b.Person():
		return match.RuledUnrated, nil
	case a.Player == "" || b.Player == "":
		return match.RuledGuest, nil
	case m.PlayedByBot(0) != m.PlayedByBot(1), m.PlayedByBot(0) && (a.ByHand || b.ByHand):
		// A seat that a person began is rated only as a person's: as a bot's, it could only ever win.
		return match.RuledPersonAndBot, nil
	}
	return match.RuledRated, nil
}

// ruleDaily counts the match that is its player's try. Linking two keys can leave them with another.
func ruleDaily(tx *db.Tx, m *match.Match) (match.Ruling, error) {
	isTry, err := daily.IsTry(tx, m.Daily, m.Seats[0].Player, m.ID)
	if isTry && m.Ended.Before(m.DailyCloses) {
		return match.RuledDaily, err
	}
	return match.RuledDailyMissed, err
}

func pairsOf(h *match.Header) (pairs []Pair) {
	for i, a := range h.Seats {
		for j, b := range h.Seats {
			pair := Pair{A: a.Player, B: b.Player, Day: day(h.Ended), Games: 1}
			if b.Player == "" {
				pair.B = a.Player
			}
			if a.Player != "" && b.Person() && (b.Player == "" || i < j) && !slices.Contains(pairs, pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

func day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Pair is how many matches two players have had on a UTC day. A player's matches
// with guests, who cannot be told apart, are a pair of that player twice.
type Pair struct {
	A, B, Day string
	Games     int
}

// addPair adds to a pair's games of a day, and returns the sum. Only their latest day is kept.
func addPair(tx *db.Tx, p Pair) (int, error) {
	return db.Value[int](tx, `
		INSERT INTO pairs (a, b, day, games) VALUES ($1, $2, $3, $4)
		ON CONFLICT (a, b) DO UPDATE SET games = CASE pairs.day WHEN $3 THEN pairs.games + $4 ELSE $4 END, day = $3
		RETURNING games`, min(p.A, p.B), max(p.A, p.B), p.Day, p.Games)
}

// takePairs deletes and returns some of a player's pairs.
func takePairs(tx *db.Tx, player string, limit int) ([]Pair, error) {
	return db.All(tx, func(p *Pair) []any { return []any{&p.A, &p.B, &p.Day, &p.Games} }, `
		DELETE FROM pairs WHERE (a, b) IN (SELECT a, b FROM pairs WHERE a = $1 OR b = $1 LIMIT $2)
		RETURNING a, b, day, games`, player, limit)
}
