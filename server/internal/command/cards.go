package command

import (
	"fmt"
	"strings"

	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/table"
)

// What line mode takes in a game that has boxes.
const (
	ownCard   = "card"
	everyCard = "cards"
)

// sayCards reads out the visitor's card, or everyone's. A spectator has none, and so hears them all.
func (l *lineFace) sayCards(view table.View, all bool) {
	scores := view.Position.Scores()
	for seat, card := range view.Position.Details().Cards {
		if all || view.You < 0 || seat == view.You {
			l.Sayf("%s, %s. %s", words.Seat(view.Seats, view.You, seat), words.Count(scores[seat], "point", "points"), cardText(l.boxes, card, scores[seat]))
		}
	}
}

// cardText words a card. Whatever the score has beyond its boxes is a bonus.
func cardText(boxes []string, card map[string]int, score int) string {
	var filled, open, sentences []string
	for _, box := range boxes {
		if points, has := card[box]; has {
			filled, score = append(filled, fmt.Sprint(points, " in ", box)), score-points
		} else {
			open = append(open, box)
		}
	}
	if score > 0 {
		filled = append(filled, fmt.Sprint("a bonus of ", score))
	}
	if filled != nil {
		sentences = append(sentences, "Filled: "+strings.Join(filled, ", ")+".")
	}
	if open != nil {
		sentences = append(sentences, "Open: "+strings.Join(open, ", ")+".")
	}
	return strings.Join(sentences, " ")
}
