// Package yacht is the game of Yacht: five dice, three throws, and a card of twelve boxes to fill.
package yacht

import (
	"slices"
	"sync"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/yachtcard"
)

const (
	score engine.Action = "score"
	// throwsPerTurn counts the opening throw.
	throwsPerTurn = 3
)

// Game implements engine.Game.
type Game struct{}

// Info implements engine.Game.
func (Game) Info() engine.Info { return info() }

var info = sync.OnceValue(func() engine.Info {
	return engine.Info{
		Name:    "yacht",
		Title:   "Yacht",
		Tagline: "five dice, twelve boxes",
		Rules:   1,
		Alone:   true,
		Boxes:   boxNames(yachtcard.All),
		Controls: []engine.Control{
			{Verb: engine.Roll, Keys: "r", Argument: engine.FacesArgument, Help: "keep the dice that you name, and throw the rest"},
			{Verb: score, Keys: "s", Argument: engine.WordArgument, Noun: "BOX", Help: "fill a box and end the turn"},
		},
		Help: []string{
			"Fill a card of twelve boxes, one each turn. The highest total wins.",
			"Throw five dice. Up to twice more, keep any of them and throw the rest. Then score them in an open box, for 0 if they don't fit it.",
			"The upper boxes, ones to sixes, score the sum of that face. Reach 63 in them, which is three of each, for a bonus of 35.",
			"Three boxes score the sum of all five dice: choice takes any, four-kind needs four alike, and full-house three and two alike, or five.",
			"A run of four is a small-straight, for 15. A run of five is a large-straight, for 30. Five alike is a yacht, for 50.",
			"Unlike the 13-box game, Yacht has no three of a kind, jokers or bonus for a second yacht. " +
				"Its straights pay less, a full house pays its dice, and chance is called choice.",
		},
		Habits: map[engine.Level]string{
			engine.Easy:    "Keeps its commonest face, then takes the most points.",
			engine.Classic: "Chases runs and sets, and saves each box for a good score.",
			engine.Perfect: "Plays for the highest average score, 191.8.",
		},
	}
})

// Start implements engine.Game.
func (Game) Start(seats int) engine.Position { return position{seats: seats, throws: throwsPerTurn} }

type position struct {
	seats int
	turn  int
	// throws is how many are left in the turn.
	throws   int
	dice     yachtcard.Dice
	cards    [engine.MaxSeats]yachtcard.Card
	resigned [engine.MaxSeats]bool
	over     bool
}

func (p position) hasThrown() bool { return p.throws < throwsPerTurn }

// card is that of the seat whose turn it is.
func (p position) card() yachtcard.Card { return p.cards[p.turn] }

func rolling(kept yachtcard.Dice) engine.Action {
	if kept.Len() == 0 {
		return engine.Roll
	}
	return engine.Roll + " " + engine.Action(kept.Join(""))
}

func scoring(box yachtcard.Box) engine.Action { return score + " " + engine.Action(box.String()) }

// choices lists what may be kept, as indexes of handfuls, and the boxes that may be filled.
func (p position) choices() (keeps []int, boxes []yachtcard.Box) {
	if !p.hasThrown() {
		return []int{noDice}, nil
	}
	if p.throws > 0 {
		for i, kept := range handfuls().dice[:firstHand] {
			if p.dice.Has(kept) {
				keeps = append(keeps, i)
			}
		}
	}
	return keeps, p.card().Open().List()
}

func (p position) Legal(seat int) []engine.Action {
	if p.over || seat != p.turn {
		return nil
	}
	keeps, boxes := p.choices()
	legal := make([]engine.Action, 0, len(keeps)+len(boxes))
	for _, keep := range keeps {
		legal = append(legal, handfuls().rolls[keep])
	}
	for _, box := range boxes {
		legal = append(legal, scoring(box))
	}
	return legal
}

func (p position) Play(moves []engine.Move, roll func(seat int) int) engine.Position {
	verb, argument := moves[0].Action.Split()
	if verb == score {
		box, _ := yachtcard.Find(argument)
		p.cards[p.turn] = p.card().Fill(box, box.Points(p.dice))
		return p.pass()
	}
	p.dice, _ = yachtcard.ParseDice(argument)
	for range yachtcard.Hand - p.dice.Len() {
		p.dice[roll(p.turn)]++
	}
	p.throws--
	return p
}

func (p position) Resign(seat int) engine.Position {
	p.resigned[seat] = true
	if seat == p.turn {
		p = p.pass()
	}
	p.over = p.over || len(p.seated()) <= 1
	return p
}

// pass ends the turn, and the game if no seat has a box left to fill.
func (p position) pass() position {
	p.dice = yachtcard.Dice{}
	p.throws = throwsPerTurn
	for range p.seats {
		p.turn = (p.turn + 1) % p.seats
		if !p.resigned[p.turn] && p.card().Open() != 0 {
			return p
		}
	}
	p.over = true
	return p
}

// seated lists the seats that have not resigned.
func (p position) seated() (seats []int) {
	for seat := range p.seats {
		if !p.resigned[seat] {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (p position) Scores() []int {
	scores := make([]int, p.seats)
	for seat := range scores {
		scores[seat] = p.cards[seat].Total()
	}
	return scores
}

func (p position) Result() ([]int, bool) {
	if !p.over || p.seats == 1 {
		return nil, p.over
	}
	seated := p.seated()
	scores := p.Scores()
	best := 0
	for _, seat := range seated {
		best = max(best, scores[seat])
	}
	return slices.DeleteFunc(seated, func(seat int) bool { return scores[seat] < best }), true
}

func (p position) Details() engine.Details {
	details := engine.Details{Cards: make([]map[string]int, p.seats)}
	for seat := range details.Cards {
		details.Cards[seat] = p.cards[seat].ByName()
	}
	if !p.over {
		details.Faces = p.dice.Faces()
		details.Throws = &p.throws
	}
	return details
}

// Feats implements engine.Awarder.
func (Game) Feats() []engine.Feat {
	onCard := func(has func(yachtcard.Card) bool) func(engine.Position, engine.Step, engine.Position) bool {
		return func(_ engine.Position, step engine.Step, after engine.Position) bool {
			return has(after.(position).cards[step.Seat])
		}
	}
	return []engine.Feat{{
		Name: "yacht", Title: "Yacht!", How: "Score five alike in Yacht's last box.",
		Done: onCard(func(c yachtcard.Card) bool { return c.Points(yachtcard.Yacht) > 0 }),
	}, {
		Name: "upper-deck", Title: "Upper deck", How: "Earn Yacht's bonus, for 63 in the upper boxes.",
		Done: onCard(func(c yachtcard.Card) bool { return c.Upper() >= yachtcard.BonusAt }),
	}, {
		Name: "admiral", Title: "Admiral", How: "Score 250 in a game of Yacht.",
		Done: onCard(func(c yachtcard.Card) bool { return c.Total() >= 250 }),
	}}
}
