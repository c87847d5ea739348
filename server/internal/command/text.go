package command

import (
	"fmt"
	"strings"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/match"
)

func date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

// orEmpty makes JSON show [] where it would show null.
func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// jsonList is an object whose only field is a list.
func jsonList[T any](name string, items []T) map[string][]T {
	return map[string][]T{name: orEmpty(items)}
}

// standing is every seat's score, and its status if that is no longer the opening's.
func standing(seats []match.SeatView, you int, opening, position engine.Position) string {
	first, status := opening.Details().Status, position.Details().Status
	parts := make([]string, len(seats))
	for seat, score := range position.Scores() {
		parts[seat] = fmt.Sprint(words.Seat(seats, you, seat), " ", score)
		if status != nil && (first == nil || status[seat] != first[seat]) && status[seat] != "" {
			parts[seat] += " (" + status[seat] + ")"
		}
	}
	return strings.Join(parts, ", ") + "."
}
