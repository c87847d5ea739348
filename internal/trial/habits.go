package trial

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/table"
)

// Habit is a bot's mistakes of one kind: one verb played where another, or the
// same with another argument, was best.
type Habit struct {
	Played engine.Action `json:"played"`
	Best   engine.Action `json:"best"`
	Text   string        `json:"text"`
	Count  int           `json:"count"`
	// Cost is for each game that the bot played, in the report's unit.
	Cost float64 `json:"cost"`
	// Example words the costliest of them, with its position.
	Example string `json:"example"`

	total, worst float64
}

// habits is what a bot's choices have cost.
type habits struct {
	games, decisions int
	kinds            []Habit
}

func (h *habits) add(game engine.Game, match engine.Match, analysis review.Analysis, seat int) {
	h.games++
	for _, moment := range analysis.Moments {
		for _, choice := range moment.Choices {
			// Giving up, which is how a forfeit is logged too, is not a way of playing.
			if choice.Seat != seat || choice.Played == engine.Resign {
				continue
			}
			h.decisions++
			if choice.Cost <= engine.Tie {
				continue
			}
			habit := h.find(game, choice)
			habit.Count++
			habit.total += choice.Cost
			if choice.Cost > habit.worst+engine.Tie {
				reviewed := &table.Review{Analysis: analysis, Opening: game.Start(2), Events: match.Events(0)}
				habit.worst = choice.Cost
				habit.Example = words.Mistake(reviewed, choice)
			}
		}
	}
}

func (h *habits) find(game engine.Game, choice review.Choice) *Habit {
	played, _ := choice.Played.Split()
	best, _ := choice.Best.Split()
	at := slices.IndexFunc(h.kinds, func(k Habit) bool { return k.Played == played && k.Best == best })
	if at < 0 {
		at = len(h.kinds)
		h.kinds = append(h.kinds, Habit{Played: played, Best: best, Text: habitText(game.Info(), played, best)})
	}
	return &h.kinds[at]
}

func habitText(info engine.Info, played, best engine.Action) string {
	if played != best {
		return fmt.Sprintf("%q where %q is better", played, best)
	}
	noun := "choice"
	for _, control := range info.Controls {
		switch {
		case control.Verb != played:
		case control.Argument == engine.FacesArgument:
			noun = "dice kept"
		case control.Noun != "":
			noun = strings.ToLower(control.Noun)
		}
	}
	return fmt.Sprintf("%q with the wrong %s", played, noun)
}

// costliest returns what all the mistakes cost in a game, and the habit that cost most, or nil.
func (h *habits) costliest() (cost float64, _ *Habit) {
	if len(h.kinds) == 0 {
		return 0, nil
	}
	for _, habit := range h.kinds {
		cost += habit.total
	}
	habit := slices.MaxFunc(h.kinds, func(a, b Habit) int { return cmp.Compare(a.total, b.total) })
	habit.Cost = rounded(habit.total / float64(h.games))
	return rounded(cost / float64(h.games)), &habit
}
