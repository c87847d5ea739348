package yacht

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/yachtcard"
)

// Setup implements engine.Game. Numbers cannot describe a card, so it gives only the opening: see Pose.
func (g Game) Setup(numbers []int, stood bool) (engine.Position, error) {
	if len(numbers) > 0 || stood {
		return nil, errors.New("a position in Yacht is dice, throws, open boxes and an upper total")
	}
	return g.Start(2), nil
}

// Posing implements engine.Poser.
func (Game) Posing() engine.Posing {
	return engine.Posing{Args: "[FACES]", Flags: []engine.PosingFlag{
		{Name: "throws", Value: "N", Help: "the throws left after FACES: 0, 1 or 2"},
		{Name: "open", Value: "BOX,BOX", Help: "the boxes still open (all of them by default)"},
		{Name: "upper", Value: "N", Help: "the points so far in ones to sixes"},
	}}
}

// Pose implements engine.Poser. The position has one seat.
func (Game) Pose(args []string, flags map[string]string) (engine.Position, error) {
	p := position{seats: 1}
	var err error
	if p.dice, p.throws, err = poseDice(strings.Join(args, ""), flags); err != nil {
		return nil, err
	}
	open, err := poseOpen(flags)
	if err != nil {
		return nil, err
	}
	upper, err := poseUpper(open, flags)
	if err != nil {
		return nil, err
	}
	// Only the total matters, so the first filled box, an upper one if any is, takes it all.
	for _, box := range (yachtcard.All &^ open).List() {
		p.cards[0] = p.cards[0].Fill(box, upper)
		upper = 0
	}
	return p, nil
}

func poseDice(faces string, flags map[string]string) (dice yachtcard.Dice, throws int, err error) {
	text, given := flags["throws"]
	dice, ok := yachtcard.ParseDice(strings.NewReplacer(" ", "", ",", "").Replace(faces))
	switch {
	case faces == "" && given:
		return dice, 0, errors.New("--throws needs the five faces that were thrown, as in 22556 --throws 1")
	case faces == "":
		return dice, throwsPerTurn, nil
	case !ok || dice.Len() != yachtcard.Hand:
		return dice, 0, fmt.Errorf("FACES is five dice from 1 to 6, as in 22556, not %.20q", faces)
	case !given:
		return dice, 0, errors.New("say how many throws are left, with --throws 0, 1 or 2")
	}
	if throws, err = strconv.Atoi(text); err != nil {
		return dice, 0, fmt.Errorf("--throws is 0, 1 or 2, not %.20q", text)
	}
	if throws < 0 || throws >= throwsPerTurn {
		return dice, 0, fmt.Errorf("%w: a throw leaves 0, 1 or 2 throws, not %d", engine.ErrImpossible, throws)
	}
	return dice, throws, nil
}

func poseOpen(flags map[string]string) (open yachtcard.Set, err error) {
	text, given := flags["open"]
	if !given {
		return yachtcard.All, nil
	}
	for name := range strings.SplitSeq(text, ",") {
		box, known := yachtcard.Find(yachtcard.Spell(strings.ToLower(name)))
		if !known {
			return 0, fmt.Errorf("there is no box %.20q: --open takes %s", name, names(yachtcard.All))
		}
		if open.Has(box) {
			return 0, fmt.Errorf("--open names %s twice", box)
		}
		open = open.With(box)
	}
	return open, nil
}

func poseUpper(open yachtcard.Set, flags map[string]string) (int, error) {
	text, given := flags["upper"]
	if !given {
		return 0, nil
	}
	upper, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("--upper is a whole number of points, not %.20q", text)
	}
	if upper >= 0 && upper <= mostUpper && upperTotals(open)[upper] {
		return upper, nil
	}
	filled := (yachtcard.All &^ open) % halfSets
	if filled == 0 {
		return 0, fmt.Errorf("%w: ones to sixes are all open, so --upper is 0, not %d", engine.ErrImpossible, upper)
	}
	return 0, fmt.Errorf("%w: the filled upper boxes (%s) cannot total %d", engine.ErrImpossible, names(filled), upper)
}
