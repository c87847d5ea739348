package tui

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
)

func (m *Model) gameTitle(name string) string {
	if game, found := m.games.Find(name); found {
		return game.Info().Title
	}
	return name
}

// matchTitle names a match's game, with any house rules.
func (m *Model) matchTitle(match hall.Summary) string {
	if len(match.Options) == 0 {
		return m.gameTitle(match.Game)
	}
	return m.gameTitle(match.Game) + " (" + houseRules(match.Options) + ")"
}

// houseRules words options, as in "dice 2, goal 50".
func houseRules(options map[string]int) string {
	if len(options) == 0 {
		return ""
	}
	var rules []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		rules = append(rules, fmt.Sprint(name, " ", options[name]))
	}
	return strings.Join(rules, ", ")
}

// scoreline is the player's score against the best of the others.
func scoreline(match hall.Summary) string {
	others := slices.Delete(slices.Clone(match.Scores), match.You, match.You+1)
	if len(match.Winners) > 0 && !match.Won() {
		others = []int{match.Scores[match.Winners[0]]}
	}
	return fmt.Sprintf("%d-%d", match.Scores[match.You], slices.Max(others))
}

// standing says where one of the player's unfinished tables stands.
func standing(match hall.Summary) string {
	switch {
	case match.YourMove:
		return scoreline(match) + ", your move"
	case match.Status == hall.Playing:
		return scoreline(match) + ", their move"
	case match.Seats[match.You].Invited:
		return "rematch offered"
	}
	return seatsTaken(match) + " seated"
}

func seatsTaken(match hall.Summary) string {
	taken := len(match.Seats) - words.Unfilled(match.Seats)
	return fmt.Sprintf("%d/%d", taken, len(match.Seats))
}

// company names the others in a match, the people first.
func company(match hall.Summary) string {
	var names []string
	computers := 0
	for seat, s := range match.Seats {
		switch {
		case seat == match.You || s.Free:
		case match.Kind == hall.Solo:
			names = append(names, string(s.Level)+" computer")
		case s.Kind == record.Computer:
			computers++
		default:
			names = append(names, words.Seat(match.Seats, match.You, seat))
		}
	}
	if computers > 0 {
		names = append(names, words.Count(computers, "computer", "computers"))
	}
	return strings.Join(names, ", ")
}
