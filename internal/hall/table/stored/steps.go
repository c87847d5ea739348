package stored

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/match"
)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyz"
)

// abbreviated lists the actions that are stored as their first letter.
func abbreviated() [3]engine.Action {
	return [...]engine.Action{engine.Roll, engine.Hold, engine.Stand}
}

// appendAction writes a word as it is, and anything else in quotes.
func appendAction(text []byte, action engine.Action) []byte {
	if len(action) == 1 || strings.Trim(string(action), letters) != "" {
		return strconv.AppendQuoteToASCII(text, string(action))
	}
	return append(text, action...)
}

// cutAction reads what appendAction wrote from the start of text.
func cutAction(text string) (action engine.Action, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		unquoted, _ := strconv.Unquote(quoted)
		return engine.Action(unquoted), text[len(quoted):]
	}
	rest = strings.TrimLeft(text, letters)
	action = engine.Action(text[:len(text)-len(rest)])
	for _, common := range abbreviated() {
		if action == common[:1] {
			return common, rest
		}
	}
	return action, rest
}

// encodeLog writes a line for each step: the seat, the action, the dice, "!"
// if the clock moved, and a space and the text if there is any. So seat 1
// rolling 4 and 6 is 1r46, seat 0 cutting is 0cut my phrase, and the
// action "roll 2" is 0"roll 2"35.
func encodeLog(events []engine.Event) string {
	var log []byte
	for _, event := range events {
		for _, step := range event.Steps {
			log = append(log, digits[step.Seat])
			if common := abbreviated(); slices.Contains(common[:], step.Action) {
				log = append(log, step.Action[0])
			} else {
				log = appendAction(log, step.Action)
			}
			for _, face := range step.Faces {
				log = append(log, digits[face])
			}
			if step.Timeout {
				log = append(log, '!')
			}
			if step.Text != "" {
				log = append(append(log, ' '), step.Text...)
			}
			log = append(log, '\n')
		}
	}
	return string(log)
}

// decodeLog reads what encodeLog wrote. The replay checks that it makes sense.
func decodeLog(log string) ([]engine.Step, error) {
	steps := make([]engine.Step, 0, strings.Count(log, "\n"))
	for line := range strings.Lines(log) {
		line = strings.TrimSuffix(line, "\n")
		if len(line) < 2 {
			return nil, fmt.Errorf("step %d is cut short", len(steps)+1)
		}
		step := engine.Step{Seat: int(line[0] - '0')}
		var faces string
		step.Action, faces = cutAction(line[1:])
		faces, step.Text, _ = strings.Cut(faces, " ")
		faces, step.Timeout = strings.CutSuffix(faces, "!")
		for _, face := range faces {
			step.Faces = append(step.Faces, int(face-'0'))
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// decodeResignations finds a log's resignations without replaying it.
func decodeResignations(log string) ([]engine.Step, error) {
	var lines strings.Builder
	for line := range strings.Lines(log) {
		if action, _ := cutAction(line[1:]); action == engine.Resign {
			lines.WriteString(line)
		}
	}
	if lines.Len() == 0 {
		return nil, nil
	}
	return decodeLog(lines.String())
}

// encodePending writes each seat's secret choice and misses, as in "roll0 2".
func encodePending(seats []match.Seat) string {
	fields := make([]string, len(seats))
	for i, seat := range seats {
		fields[i] = string(appendAction(nil, seat.Choice)) + strconv.Itoa(seat.Misses)
	}
	return strings.Join(fields, " ")
}

// decodePending reads what encodePending wrote into seats.
func decodePending(pending string, seats []match.Seat) (err error) {
	for i := range seats {
		var misses string
		seats[i].Choice, pending = cutAction(pending)
		misses, pending, _ = strings.Cut(pending, " ")
		if seats[i].Misses, err = strconv.Atoi(misses); err != nil {
			return fmt.Errorf("the choice of seat %d cannot be read", i)
		}
	}
	if pending != "" {
		return fmt.Errorf("it has %d seats, but choices for more", len(seats))
	}
	return nil
}
