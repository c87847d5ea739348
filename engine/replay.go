package engine

import (
	"errors"
	"fmt"
	"slices"
)

// StepError names the first step of a log that the rules or the dice refute.
type StepError struct {
	// Index counts from 0.
	Index int
	Err   error
}

func (e *StepError) Error() string {
	return fmt.Sprintf("step %d (steps[%d]): %v", e.Index+1, e.Index, e.Err)
}

func (e *StepError) Unwrap() error { return e.Err }

// Replay plays logged steps under the same rules as live ones, and checks that
// each drew the dice that it claims. On a *StepError it returns the match as
// it stood before the wrong step.
func (m Match) Replay(steps []Step) (Match, error) {
	for at := 0; at < len(steps); {
		next, wrong, err := m.replayEvent(steps[at:])
		if err != nil {
			return m, &StepError{at + wrong, err}
		}
		for i, played := range next.last.Steps {
			if err := compare(steps[at+i], played); err != nil {
				return m, &StepError{at + i, err}
			}
		}
		m = next
		at += len(next.last.Steps)
	}
	return m, nil
}

// replayEvent plays the event that steps begins with. On an error, wrong is
// the offset of the step at fault.
func (m Match) replayEvent(steps []Step) (next Match, wrong int, err error) {
	first := steps[0]
	if first.Action == Cut {
		next, err = m.Cut(first.Seat, first.Text)
		return next, 0, err
	}
	if first.Action == Resign {
		next, err = m.Resign(first.Seat, first.Timeout)
		return next, 0, err
	}
	asked := m.Asked()
	if len(asked) == 0 {
		return m, 0, ErrOver
	}
	moves := make([]Move, len(asked))
	for i, seat := range asked {
		if i == len(steps) {
			return m, i, fmt.Errorf("the move of seat %d is missing", seat)
		}
		if steps[i].Seat != seat {
			return m, i, fmt.Errorf("it is the move of seat %d, not of seat %d", seat, steps[i].Seat)
		}
		moves[i] = Move{seat, steps[i].Action, steps[i].Timeout}
		if err := m.Check(moves[i]); err != nil {
			return m, i, fmt.Errorf("%.20q: %w", steps[i].Action, err)
		}
	}
	next, err = m.Play(moves...)
	return next, 0, err
}

func compare(logged, played Step) error {
	switch {
	case !slices.Equal(logged.Faces, played.Faces):
		return fmt.Errorf("the log shows dice %v, but the seed and cuts give %v", logged.Faces[:min(len(logged.Faces), 8)], played.Faces)
	case logged.Text != played.Text:
		return errors.New("only a cut has text")
	case logged.Timeout != played.Timeout:
		return errors.New("the clock never cuts")
	}
	return nil
}
