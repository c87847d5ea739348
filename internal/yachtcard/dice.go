package yachtcard

import (
	"strconv"
	"strings"
)

// Hand is how many dice a player has.
const Hand = 5

// Dice counts how many dice show each face, from 1 to 6.
type Dice [7]uint8

// DiceOf counts faces, each from 1 to 6.
func DiceOf(faces ...int) (d Dice) {
	for _, face := range faces {
		d[face]++
	}
	return d
}

// ParseDice reads at most a Hand of digits from 1 to 6.
func ParseDice(digits string) (d Dice, ok bool) {
	if len(digits) > Hand || strings.Trim(digits, "123456") != "" {
		return d, false
	}
	for _, digit := range digits {
		d[digit-'0']++
	}
	return d, true
}

// Faces lists the dice in rising order.
func (d Dice) Faces() (faces []int) {
	for face, count := range d {
		for range count {
			faces = append(faces, face)
		}
	}
	return faces
}

// Join writes the faces in rising order, with a separator between them.
func (d Dice) Join(separator string) string {
	digits := make([]string, 0, Hand)
	for face, count := range d {
		for range count {
			digits = append(digits, strconv.Itoa(face))
		}
	}
	return strings.Join(digits, separator)
}

func (d Dice) String() string { return d.Join(" ") }

// Len is the number of dice.
func (d Dice) Len() (dice int) {
	for _, count := range d {
		dice += int(count)
	}
	return dice
}

// Has says whether some dice are all among these.
func (d Dice) Has(some Dice) bool {
	for face, count := range some {
		if count > d[face] {
			return false
		}
	}
	return true
}

// Run returns a die of each face in the longest run, the highest if two are as long.
func (d Dice) Run() (longest Dice) {
	var run Dice
	for face, count := range d {
		if count == 0 {
			run = Dice{}
			continue
		}
		run[face] = 1
		if run.Len() >= longest.Len() {
			longest = run
		}
	}
	return longest
}

func (d Dice) sum() (pips int) {
	for face, count := range d {
		pips += face * int(count)
	}
	return pips
}
