package yacht

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/yachtcard"
)

func (p position) Habit(_ int, level engine.Level) engine.Action {
	if !p.hasThrown() {
		return engine.Roll
	}
	kept := p.classicKeep()
	usual := yachtcard.UsualPoints()
	if level == engine.Easy {
		kept = p.commonest(yachtcard.All)
		usual = [yachtcard.Boxes]int{}
	}
	if p.throws > 0 && kept != p.dice {
		return rolling(kept)
	}
	return scoring(p.card().Open().MostAbove(usual, p.dice))
}

// classicKeep keeps a hand that is made, or else a run towards an open straight, or else a face.
func (p position) classicKeep() yachtcard.Dice {
	open := p.card().Open()
	run := p.dice.Run()
	made := func(box yachtcard.Box) bool { return open.Has(box) && box.Points(p.dice) > 0 }
	straights := open & yachtcard.Set(0).With(yachtcard.SmallStraight).With(yachtcard.LargeStraight)
	switch {
	case made(yachtcard.Yacht), made(yachtcard.LargeStraight), made(yachtcard.FullHouse):
		return p.dice
	case made(yachtcard.SmallStraight) && !open.Has(yachtcard.LargeStraight):
		return p.dice
	case straights != 0 && run.Len() >= 4, straights == open:
		return run
	}
	if kept := p.commonest(open); kept.Len() >= p.commonest(yachtcard.All).Len()-1 && open.MostUpper() > 0 {
		return kept
	}
	return p.commonest(yachtcard.All)
}

// commonest returns the dice of the commonest face whose box is in a set, the highest if two are as common.
func (p position) commonest(among yachtcard.Set) (kept yachtcard.Dice) {
	for box := range yachtcard.Choice {
		if count := p.dice[box.Face()]; among.Has(box) && int(count) >= kept.Len() {
			kept = yachtcard.Dice{}
			kept[box.Face()] = count
		}
	}
	return kept
}
