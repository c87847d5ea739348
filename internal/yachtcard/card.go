// Package yachtcard is Yacht's score card, which its rules and its screen share.
package yachtcard

import "slices"

// The upper boxes earn Bonus, once, when together they reach BonusAt.
const (
	Bonus   = 35
	BonusAt = 63
)

// Box is a line of the card.
type Box int

// The boxes, in the order of the card. Ones to Sixes are the upper boxes.
const (
	Ones Box = iota
	Twos
	Threes
	Fours
	Fives
	Sixes
	Choice
	FourKind
	FullHouse
	SmallStraight
	LargeStraight
	Yacht
	// Boxes is how many there are.
	Boxes
)

// String is the box's name in a move.
func (b Box) String() string {
	return [Boxes]string{
		"ones", "twos", "threes", "fours", "fives", "sixes",
		"choice", "four-kind", "full-house", "small-straight", "large-straight", "yacht",
	}[b]
}

// Find returns the box of a name.
func Find(name string) (Box, bool) {
	for box := range Boxes {
		if box.String() == name {
			return box, true
		}
	}
	return 0, false
}

// IsUpper says whether the box counts towards the bonus.
func (b Box) IsUpper() bool { return b <= Sixes }

// Face is the face that an upper box adds up.
func (b Box) Face() int { return int(b) + 1 }

// Points is what a Hand of dice scores in the box.
func (b Box) Points(d Dice) int {
	alike := slices.Max(d[:])
	switch {
	case b.IsUpper():
		return b.Face() * int(d[b.Face()])
	case b == Choice,
		b == FourKind && alike >= 4,
		b == FullHouse && (alike == Hand || alike == 3 && slices.Contains(d[:], 2)):
		return d.sum()
	case b == SmallStraight && d.Run().Len() >= 4:
		return 15
	case b == LargeStraight && d.Run().Len() == Hand:
		return 30
	case b == Yacht && alike == Hand:
		return 50
	}
	return 0
}

// Set is some boxes, a bit for each.
type Set uint16

// All is every box.
const All Set = 1<<Boxes - 1

// Has says whether a box is in the set.
func (s Set) Has(b Box) bool { return s&(1<<b) != 0 }

// With returns the set with a box added.
func (s Set) With(b Box) Set { return s | 1<<b }

// List lists the boxes in the order of the card.
func (s Set) List() (boxes []Box) {
	for box := range Boxes {
		if s.Has(box) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// MostUpper is the most that the upper boxes of a set can hold.
func (s Set) MostUpper() (most int) {
	for box := range Choice {
		if s.Has(box) {
			most += Hand * box.Face()
		}
	}
	return most
}

// UsualPoints is a fair score for each box. The classic computer plays by it, so it is part of the rules.
func UsualPoints() [Boxes]int { return [Boxes]int{2, 5, 8, 10, 13, 15, 22, 10, 10, 9, 12, 8} }

// MostAbove returns the first box of a set, which has some, in which dice most beat its usual points.
func (s Set) MostAbove(usual [Boxes]int, d Dice) Box {
	return slices.MaxFunc(s.List(), func(a, b Box) int { return (a.Points(d) - usual[a]) - (b.Points(d) - usual[b]) })
}

// Card is one seat's boxes. The zero Card is empty.
type Card struct {
	filled Set
	points [Boxes]uint8
}

// CardOf is the reverse of Card.ByName.
func CardOf(byName map[string]int) (c Card) {
	for box := range Boxes {
		if points, filled := byName[box.String()]; filled {
			c = c.Fill(box, points)
		}
	}
	return c
}

// ByName returns the points in each filled box.
func (c Card) ByName() map[string]int {
	byName := map[string]int{}
	for _, box := range c.filled.List() {
		byName[box.String()] = c.Points(box)
	}
	return byName
}

// Fill returns the card with points in a box.
func (c Card) Fill(b Box, points int) Card {
	c.filled = c.filled.With(b)
	c.points[b] = uint8(points)
	return c
}

// Open returns the boxes that are not filled.
func (c Card) Open() Set { return All &^ c.filled }

// Points is what a box holds.
func (c Card) Points(b Box) int { return int(c.points[b]) }

// Upper is the total of the upper boxes.
func (c Card) Upper() (total int) {
	for box := range Choice {
		total += c.Points(box)
	}
	return total
}

// Total is the card's score, with any bonus.
func (c Card) Total() (total int) {
	for box := range Boxes {
		total += c.Points(box)
	}
	if c.Upper() >= BonusAt {
		total += Bonus
	}
	return total
}

// EarnsBonus says whether a box's points are, or would be, the ones that reach BonusAt.
func (c Card) EarnsBonus(b Box, points int) bool {
	others := c.Upper() - c.Points(b)
	return b.IsUpper() && others < BonusAt && others+points >= BonusAt
}
