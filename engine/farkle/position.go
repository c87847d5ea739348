package farkle

import "arcade.example/arcade/engine"

type position struct {
	goal  int
	seats int
	turn  int
	// total is the points set aside in this turn, before the throw.
	total int
	// throw is what the seat chooses from. It is empty at the start of a turn.
	throw dice
	// lastTotal is what the turn before banked or lost.
	lastTotal int
	scores    [engine.MaxSeats]int16
	resigned  [engine.MaxSeats]bool
	// over makes the seat whose turn it is the winner.
	over bool
}

// opening says that the turn's first throw is still to come.
func (p position) opening() bool { return p.throw == dice{} }

func (p position) Legal(seat int) []engine.Action {
	switch {
	case p.over || seat != p.turn:
		return nil
	case p.opening():
		return []engine.Action{engine.Roll}
	}
	keeps := p.throw.keeps()
	legal := make([]engine.Action, 0, 2*len(keeps))
	for _, verb := range []engine.Action{engine.Roll, engine.Hold} {
		for _, kept := range keeps {
			legal = append(legal, kept.move(verb))
		}
	}
	return legal
}

func (p position) Play(moves []engine.Move, roll func(seat int) int) engine.Position {
	kept := keptBy(moves[0].Action)
	p.total += kept.points()
	if verb, _ := moves[0].Action.Split(); verb == engine.Hold {
		return p.bank().pass()
	}
	left := kept.left(p.throw.count())
	p.throw = dice{}
	for range left {
		p.throw[roll(p.turn)]++
	}
	switch best := p.throw.best().points(); {
	case best == 0:
		return p.pass()
	case best >= p.needs(p.turn)-p.total:
		p.total += best
		p.over = true
		return p.bank().endTurn()
	}
	return p
}

func (p position) Resign(seat int) engine.Position {
	p.resigned[seat] = true
	if seat == p.turn {
		p = p.pass()
	}
	if p.pass().turn == p.turn {
		p.over = true
		return p.endTurn()
	}
	return p
}

// needs is how far a seat's banked score is from the goal.
func (p position) needs(seat int) int { return p.goal - int(p.scores[seat]) }

func (p position) bank() position {
	p.scores[p.turn] += int16(p.total)
	return p
}

func (p position) endTurn() position {
	p.lastTotal = p.total
	p.total = 0
	p.throw = dice{}
	return p
}

func (p position) pass() position {
	for {
		p.turn = (p.turn + 1) % p.seats
		if !p.resigned[p.turn] {
			return p.endTurn()
		}
	}
}

func (p position) Scores() []int {
	scores := make([]int, p.seats)
	for seat := range scores {
		scores[seat] = int(p.scores[seat])
	}
	return scores
}

func (p position) Result() ([]int, bool) {
	if !p.over {
		return nil, false
	}
	return []int{p.turn}, true
}

func (p position) Details() engine.Details {
	return engine.Details{TurnTotal: &p.total, Faces: p.throw.faces()}
}

// The computer's habits. Stored matches are verified by them, so they are part of the rules.
const (
	easyBank    = 200
	classicBank = 300
	// classicDice is the fewest dice that the classic computer throws whatever is at stake.
	classicDice = 4
)

func (p position) Habit(_ int, level engine.Level) engine.Action {
	if p.opening() {
		return engine.Roll
	}
	kept := p.throw.best()
	total := p.total + kept.points()
	banks := total >= classicBank && kept.left(p.throw.count()) < classicDice
	if level == engine.Easy {
		banks = total >= easyBank
	}
	if banks {
		return kept.move(engine.Hold)
	}
	return kept.move(engine.Roll)
}

// Safest implements engine.Cautious.
func (p position) Safest(int) engine.Action {
	if p.opening() {
		return engine.Roll
	}
	return p.throw.best().move(engine.Hold)
}
