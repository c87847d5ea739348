package yacht

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/yachtcard"
)

func (p position) Tell(step engine.Step) string {
	verb, argument := step.Action.Split()
	if verb == score {
		box, _ := yachtcard.Find(argument)
		card := p.cards[step.Seat]
		bonus := ""
		if card.EarnsBonus(box, card.Points(box)) {
			bonus = fmt.Sprintf(" and won the bonus of %d", yachtcard.Bonus)
		}
		return fmt.Sprintf("scored %d in %s%s, total %d", card.Points(box), box, bonus, card.Total())
	}
	text := "rolled " + yachtcard.DiceOf(step.Faces...).String()
	if kept, _ := yachtcard.ParseDice(argument); kept.Len() > 0 {
		text = fmt.Sprintf("kept %s and %s", kept, text)
	}
	if yachtcard.Yacht.Points(p.dice) > 0 {
		text += ": a yacht!"
	}
	return text
}

func (p position) Advice(seat int) string {
	card := p.card()
	open := card.Open().List()
	if !p.hasThrown() {
		return fmt.Sprintf("Turn %d of %d. %s%s", int(yachtcard.Boxes)-len(open)+1, yachtcard.Boxes, stillOpen(card.Open()), bonusNeeds(card))
	}
	slices.SortStableFunc(open, func(a, b yachtcard.Box) int { return cmp.Compare(b.Points(p.dice), a.Points(p.dice)) })
	var scores, zeros []string
	for _, box := range open {
		switch points := box.Points(p.dice); {
		case points == 0:
			zeros = append(zeros, box.String())
		case card.EarnsBonus(box, points):
			scores = append(scores, fmt.Sprintf("%d and the bonus in %s", points, box))
		default:
			scores = append(scores, fmt.Sprintf("%d in %s", points, box))
		}
	}
	// A list of zeros is long to hear, so it waits until one may have to be chosen.
	if len(zeros) > 0 && (p.throws == 0 || len(scores) == 0) {
		scores = append(scores, "0 in "+anyOf(zeros))
	}
	return fmt.Sprintf("You have %s. You can score %s.", p.Situation(seat), strings.Join(scores, ", "))
}

func stillOpen(open yachtcard.Set) string {
	if open == yachtcard.All {
		return "Every box is open."
	}
	return "Still open: " + names(open) + "."
}

// bonusNeeds is empty unless the bonus is begun and can still be won.
func bonusNeeds(card yachtcard.Card) string {
	needs := yachtcard.BonusAt - card.Upper()
	if card.Upper() == 0 || needs <= 0 || needs > card.Open().MostUpper() {
		return ""
	}
	return fmt.Sprintf(" The bonus needs %d more in ones to sixes.", needs)
}

func (p position) Situation(int) string {
	if !p.hasThrown() {
		return "five dice to throw"
	}
	return fmt.Sprintf("%s and %s left", p.dice, [...]string{"no throws", "one throw", "two throws"}[p.throws])
}

func (p position) Describe(_ int, action engine.Action) string {
	verb, argument := action.Split()
	if verb == score {
		box, _ := yachtcard.Find(argument)
		return fmt.Sprintf("score %d in %s", box.Points(p.dice), box)
	}
	if kept, _ := yachtcard.ParseDice(argument); kept.Len() > 0 {
		return fmt.Sprintf("keep %s and roll", kept)
	}
	return "roll all five"
}

func (p position) WhyNot(_ int, action engine.Action) string {
	verb, argument := action.Split()
	switch {
	case !p.hasThrown():
		return "Roll first: a turn opens with a plain roll of all five dice."
	case verb == score:
		return p.whyNotScore(argument)
	case p.throws == 0:
		return "You have no throws left, so score a box. " + stillOpen(p.card().Open())
	}
	kept, ok := yachtcard.ParseDice(argument)
	switch {
	case !ok:
		return fmt.Sprintf("Name up to four dice to keep, by their faces from 1 to 6. You have %s.", p.dice)
	case !p.dice.Has(kept):
		return fmt.Sprintf("You cannot keep %s: your dice are %s.", kept, p.dice)
	case kept == p.dice:
		return "Keeping all five leaves nothing to throw: keep fewer, or score a box."
	}
	return fmt.Sprintf("Write that move as %s.", rolling(kept))
}

func (p position) whyNotScore(name string) string {
	box, known := yachtcard.Find(name)
	open := p.card().Open()
	switch {
	case name == "":
		return fmt.Sprintf("Name a box to score: %s.", names(open))
	case name == yachtcard.ThreeKind:
		return fmt.Sprintf("Yacht has no box for three of a kind: such dice go in their number's box, or in choice. "+
			"You can score %s.", names(open))
	case !known:
		return fmt.Sprintf("There is no box %.20q. You can score %s.", name, names(open))
	}
	return fmt.Sprintf("You have already filled %s. %s", box, stillOpen(open))
}

func names(boxes yachtcard.Set) string { return strings.Join(boxNames(boxes), ", ") }

func boxNames(boxes yachtcard.Set) (names []string) {
	for _, box := range boxes.List() {
		names = append(names, box.String())
	}
	return names
}

func anyOf(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " or " + items[last]
}
