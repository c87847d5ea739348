package farkle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
)

const (
	allDice = 6
	sides   = 6
)

// Score returns the points for keeping some dice of one throw. It is 0 unless every one of them scores.
func Score(faces []int) int {
	if len(faces) > allDice || slices.ContainsFunc(faces, func(face int) bool { return face < 1 || face > sides }) {
		return 0
	}
	return diceOf(faces).points()
}

// Risk returns the chance of a farkle in a throw of one to six dice.
func Risk(count int) float64 { return throws()[count].risk }

// dice counts how many dice show each face. Index 0 is unused.
type dice [sides + 1]int8

func diceOf(faces []int) (d dice) {
	for _, face := range faces {
		d[face]++
	}
	return d
}

// parseDice reads at most six faces, as in "115".
func parseDice(text string) (d dice, ok bool) {
	if len(text) > allDice || !isFaces(text) {
		return d, false
	}
	for _, digit := range text {
		d[digit-'0']++
	}
	return d, true
}

func isFaces(text string) bool { return strings.Trim(text, "123456") == "" }

// keptBy returns the dice that a legal move sets aside.
func keptBy(action engine.Action) dice {
	_, argument := action.Split()
	kept, _ := parseDice(argument)
	return kept
}

func (d dice) count() (count int) {
	for _, alike := range d {
		count += int(alike)
	}
	return count
}

// left is how many dice are thrown next, once these are kept from a throw of so many.
func (d dice) left(thrown int) int { return cmp.Or(thrown-d.count(), allDice) }

// faces lists the dice in rising order.
func (d dice) faces() (faces []int) {
	for face, alike := range d {
		for range alike {
			faces = append(faces, face)
		}
	}
	return faces
}

func (d dice) join(separator string) string {
	var digits []string
	for _, face := range d.faces() {
		digits = append(digits, strconv.Itoa(face))
	}
	return strings.Join(digits, separator)
}

// String spaces the faces, so that a screen reader does not say one large number.
func (d dice) String() string { return d.join(" ") }

// move is the action that keeps these dice.
func (d dice) move(verb engine.Action) engine.Action { return verb + " " + engine.Action(d.join("")) }

// points is 0 unless every die scores.
func (d dice) points() (points int) {
	switch {
	case d.facesWith(1) == sides:
		return 1500
	case d.facesWith(2) == 3:
		return 750
	}
	for face, alike := range d {
		worth := pointsAlike(face, int(alike))
		if alike > 0 && worth == 0 {
			return 0
		}
		points += worth
	}
	return points
}

// facesWith counts the faces that exactly so many dice show.
func (d dice) facesWith(alike int8) (faces int) {
	for _, count := range d[1:] {
		if count == alike {
			faces++
		}
	}
	return faces
}

func pointsAlike(face, alike int) int {
	switch {
	case alike >= 3 && face == 1:
		return 1000 << (alike - 3)
	case alike >= 3:
		return (100 * face) << (alike - 3)
	case face == 1:
		return 100 * alike
	case face == 5:
		return 50 * alike
	}
	return 0
}

// best is every die of a throw that scores, which is the keep with the most points.
func (d dice) best() dice {
	if d.points() > 0 {
		return d
	}
	for face, alike := range d {
		if pointsAlike(face, int(alike)) == 0 {
			d[face] = 0
		}
	}
	return d
}

// keeps lists what may be set aside from a throw: the fewest dice first, and then the lowest faces.
func (d dice) keeps() []dice {
	parts := []dice{{}}
	for face, alike := range d.best() {
		for _, part := range parts {
			for range alike {
				part[face]++
				parts = append(parts, part)
			}
		}
	}
	parts = slices.DeleteFunc(parts, func(part dice) bool { return part.points() == 0 })
	slices.SortFunc(parts, func(a, b dice) int { return cmp.Or(a.count()-b.count(), slices.Compare(b[:], a[:])) })
	return parts
}
