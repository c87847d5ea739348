package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
)

// CoachNotice says what the coach costs.
const CoachNotice = "The coach is on, so this match stays off the boards."

// coachedMoves is the most moves that the coach names.
const coachedMoves = 4

// Coach is the coach's advice in parts, for a screen to lay out. It names no
// moves if there is no choice.
func Coach(odds engine.Odds, legal []engine.Action) (chance string, moves []string) {
	chance = "Coach: " + Percent(odds.Value) + " to win."
	if len(legal) == 1 {
		return chance, nil
	}
	for _, action := range bestFew(odds, legal) {
		text := worth(odds, action)
		if action == odds.Best {
			text += " (best)"
		}
		moves = append(moves, text)
	}
	return chance, moves
}

// CoachSentence is the coach's advice, to be read aloud.
func CoachSentence(odds engine.Odds, legal []engine.Action) string {
	return "Coach: " + Odds(odds, bestFew(odds, legal))
}

// Odds says what a position and some of its moves are worth.
func Odds(odds engine.Odds, moves []engine.Action) string {
	parts := make([]string, len(moves))
	for i, action := range moves {
		parts[i] = worth(odds, action)
	}
	return fmt.Sprintf("%s to win with perfect play (%s). Best: %s.", Percent(odds.Value), strings.Join(parts, ", "), odds.Best)
}

func worth(odds engine.Odds, action engine.Action) string {
	return string(action) + " " + Percent(odds.Moves[action])
}

// bestFew is the legal moves if they are few, and otherwise the best of them, in order of worth.
func bestFew(odds engine.Odds, legal []engine.Action) []engine.Action {
	if len(legal) <= coachedMoves {
		return legal
	}
	others := slices.DeleteFunc(slices.Clone(legal), func(a engine.Action) bool { return a == odds.Best })
	slices.SortStableFunc(others, func(a, b engine.Action) int { return cmp.Compare(odds.Moves[b], odds.Moves[a]) })
	return append([]engine.Action{odds.Best}, others[:coachedMoves-1]...)
}
