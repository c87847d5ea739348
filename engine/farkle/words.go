package farkle

import (
	"fmt"

	"arcade.example/arcade/engine"
)

func (p position) Tell(step engine.Step) string {
	kept := keptBy(step.Action)
	thrown := diceOf(step.Faces)
	if verb, _ := step.Action.Split(); verb == engine.Hold {
		return fmt.Sprintf("kept %v and banked %d, for a score of %d", kept, p.lastTotal, p.scores[step.Seat])
	}
	text := fmt.Sprintf("rolled %v", thrown)
	if kept.count() > 0 && thrown.count() == allDice {
		text = fmt.Sprintf("kept %v for hot dice, and %s", kept, text)
	} else if kept.count() > 0 {
		text = fmt.Sprintf("kept %v and %s", kept, text)
	}
	switch {
	case p.over:
		return fmt.Sprintf("%s to reach %d", text, p.scores[step.Seat])
	case p.opening() && p.lastTotal > 0:
		return fmt.Sprintf("%s: a farkle, losing %d", text, p.lastTotal)
	case p.opening():
		return text + ": a farkle"
	}
	return text
}

func (p position) Advice(int) string {
	if p.opening() {
		return "Roll six dice. 1s, 5s and three of a kind score."
	}
	kept := p.throw.best()
	left := kept.left(p.throw.count())
	total := p.total + kept.points()
	text := fmt.Sprintf("Keeping %v scores %d", kept, kept.points())
	if p.total > 0 {
		text += fmt.Sprintf(", making %d this turn", total)
	}
	if left == allDice {
		text = "Hot dice! " + text
	}
	return fmt.Sprintf("%s. Hold to bank it, or roll %s: %.0f%% risk of a farkle.", text, countDice(left), 100*Risk(left))
}

func countDice(count int) string {
	if count == 1 {
		return "1 die"
	}
	return fmt.Sprintf("%d dice", count)
}

// Describe implements engine.Explainer.
func (p position) Describe(_ int, action engine.Action) string {
	verb, _ := action.Split()
	if p.opening() {
		return string(verb)
	}
	return fmt.Sprintf("keep %v and %s", keptBy(action), verb)
}

// Situation implements engine.Explainer.
func (p position) Situation(int) string {
	switch {
	case p.opening():
		return "six dice to throw"
	case p.total == 0:
		return p.throw.String()
	}
	return fmt.Sprintf("%v, with %d points set aside", p.throw, p.total)
}

// WhyNot implements engine.Explainer.
func (p position) WhyNot(_ int, action engine.Action) string {
	verb, argument := action.Split()
	kept, fits := parseDice(argument)
	switch {
	case p.opening():
		return "Nothing is thrown yet: a turn opens with roll, by itself."
	case argument == "":
		return fmt.Sprintf("Keep at least one die that scores, as in %s.", p.throw.best().move(verb))
	case !isFaces(argument):
		return "A face is a number from 1 to 6."
	case !fits:
		return fmt.Sprintf("That is too many dice: the throw is %v.", p.throw)
	}
	for face, alike := range kept {
		switch thrown := p.throw[face]; {
		case alike > 0 && thrown == 0:
			return fmt.Sprintf("No %d was thrown: the throw is %v.", face, p.throw)
		case alike > thrown:
			return fmt.Sprintf("That is too many %ds: the throw is %v.", face, p.throw)
		}
	}
	for face, alike := range kept {
		switch {
		case alike == 0 || kept.best()[face] > 0:
		case p.throw[face] >= 3:
			return fmt.Sprintf("Keep three or more %ds, or none.", face)
		case p.throw.best()[face] > 0:
			return fmt.Sprintf("A %d scores only if you keep all six.", face)
		case alike == 2:
			return fmt.Sprintf("A pair of %ds scores nothing.", face)
		default:
			return fmt.Sprintf("A single %d scores nothing.", face)
		}
	}
	return fmt.Sprintf("List the faces in rising order, as in %s.", kept.move(verb))
}
