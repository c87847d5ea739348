package yacht

import (
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/yachtcard"
)

// The solver only adds, divides and compares. With no product to fuse into a
// sum, every processor gets the same bits.

// prospect is all that matters of a card to the points still to come.
type prospect struct {
	open  yachtcard.Set
	upper int
}

func prospectOf(card yachtcard.Card) prospect { return prospect{card.Open(), card.Upper()} }

// filling is the points to come from filling a box: its own, any bonus, and those of later turns.
func (t table) filling(from prospect, box yachtcard.Box, points int) float64 {
	next := prospect{from.open &^ yachtcard.Set(0).With(box), from.upper}
	if box.IsUpper() {
		next.upper += points
	}
	if from.upper < yachtcard.BonusAt && next.upper >= yachtcard.BonusAt {
		points += yachtcard.Bonus
	}
	return float64(points) + t.at(next)
}

// keeping returns the points to come from keeping each handful and throwing
// the other dice, when that is one of so many throws left.
func (t table) keeping(from prospect, throws int) [firstHand]float64 {
	h := handfuls()
	scored := t.scoring(from)
	worth := scored
	for {
		// Throwing several dice is throwing one, and then the others.
		for i := firstHand - 1; i >= 0; i-- {
			sum := 0.0
			for _, larger := range &h.larger[i] {
				sum += worth[larger]
			}
			worth[i] = sum / 6
		}
		throws--
		if throws == 0 {
			return [firstHand]float64(worth[:firstHand])
		}
		// A hand is worth the most of scoring it and of keeping any part of it.
		copy(worth[firstHand:], scored[firstHand:])
		for i := range firstHand {
			for _, larger := range &h.larger[i] {
				worth[larger] = max(worth[larger], worth[i])
			}
		}
	}
}

// scoring returns the points to come from putting each hand in its best box.
func (t table) scoring(from prospect) (worth [allHandfuls]float64) {
	const mostPoints = 50
	h := handfuls()
	for _, box := range from.open.List() {
		var known [mostPoints + 1]bool
		var filled [mostPoints + 1]float64
		for i := firstHand; i < allHandfuls; i++ {
			points := h.points[i][box]
			if !known[points] {
				known[points] = true
				filled[points] = t.filling(from, box, int(points))
			}
			worth[i] = max(worth[i], filled[points])
		}
	}
	return worth
}

func (p position) Worths(int) []float64 {
	from := prospectOf(p.card())
	if !p.hasThrown() {
		return []float64{solved().at(from)}
	}
	keeps, boxes := p.choices()
	worths := make([]float64, 0, len(keeps)+len(boxes))
	if len(keeps) > 0 {
		keeping := solved().keeping(from, p.throws)
		for _, keep := range keeps {
			worths = append(worths, keeping[keep])
		}
	}
	for _, box := range boxes {
		worths = append(worths, solved().filling(from, box, box.Points(p.dice)))
	}
	return worths
}

func (p position) Worth(seat int, action engine.Action) float64 {
	return p.Worths(seat)[slices.Index(p.Legal(seat), action)]
}

func (p position) ToCome(seat int) float64 {
	if seat == p.turn {
		return slices.Max(p.Worths(seat))
	}
	return solved().at(prospectOf(p.cards[seat]))
}

// Safest ends the turn, so that the table waits no longer, in the box that is best for the dice.
func (p position) Safest(seat int) engine.Action {
	if !p.hasThrown() {
		return engine.Roll
	}
	p.throws = 0
	return engine.Weigh(p, seat).Best
}
