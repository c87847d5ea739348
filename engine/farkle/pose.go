package farkle

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
)

// Setup implements engine.Game. It gives the start of a turn.
func (g Game) Setup(numbers []int, stood bool) (engine.Position, error) {
	switch {
	case len(numbers) != 2:
		return nil, errors.New("the start of a turn in Farkle is your score and theirs")
	case stood:
		return nil, errors.New("nobody stands in Farkle")
	}
	return g.arrange(numbers[0], numbers[1], 0, dice{})
}

// Posing implements engine.Poser.
func (Game) Posing() engine.Posing { return engine.Posing{Args: "MINE THEIRS [TURN FACES]"} }

// Pose implements engine.Poser. Without TURN and FACES it gives the start of a turn.
func (g Game) Pose(args []string, _ map[string]string) (engine.Position, error) {
	if len(args) != 2 && len(args) < 4 {
		return nil, errors.New("a position in Farkle is your score, theirs, the points set aside and the throw")
	}
	var numbers [3]int
	for i, name := range []string{"MINE", "THEIRS", "TURN"}[:min(len(args), len(numbers))] {
		// A number too big to hold comes back as the biggest, which is past every goal.
		number, err := strconv.ParseInt(args[i], 10, 16)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("%s must be a whole number, not %.20q", name, args[i])
		}
		numbers[i] = int(number)
	}
	var throw dice
	if len(args) > len(numbers) {
		faces := strings.NewReplacer(" ", "", ",", "").Replace(strings.Join(args[len(numbers):], ""))
		throw, _ = parseDice(faces)
		if throw.count() == 0 {
			return nil, fmt.Errorf("FACES must be one to six faces from 1 to 6, as in 115234, not %.20q", faces)
		}
	}
	p, err := g.arrange(numbers[0], numbers[1], numbers[2], throw)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", engine.ErrImpossible, err)
	}
	return p, nil
}

// arrange returns a position of two seats, or says why seat 0 has no choice there.
func (g Game) arrange(mine, theirs, total int, throw dice) (engine.Position, error) {
	// Each die set aside scored something, and six are thrown again only after all six have.
	aside := allDice - throw.count()
	if aside == 0 && total > 0 {
		aside = allDice
	}
	best := throw.best().points()
	switch {
	case min(mine, theirs, total) < 0:
		return nil, errors.New("points cannot be negative")
	case max(mine, theirs, total) >= g.goal() || mine+total >= g.goal():
		return nil, fmt.Errorf("the game is over once a score, with its turn total, reaches %d", g.goal())
	case mine%unit != 0 || theirs%unit != 0 || total%unit != 0:
		return nil, fmt.Errorf("points come in multiples of %d", unit)
	case throw.count() == 0:
	case total < aside*unit:
		return nil, fmt.Errorf("with %s set aside, the turn total is at least %d", countDice(aside), aside*unit)
	case best == 0:
		return nil, fmt.Errorf("%v is a farkle, which ends the turn", throw)
	case mine+total+best >= g.goal():
		return nil, fmt.Errorf("%v reaches %d, which wins at once", throw, g.goal())
	}
	return position{goal: g.goal(), seats: 2, scores: [engine.MaxSeats]int16{int16(mine), int16(theirs)}, total: total, throw: throw}, nil
}
