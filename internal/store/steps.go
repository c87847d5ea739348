package store

import (
	"fmt"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
)

const digits = "0123456789"

// abbreviated lists the actions that are logged by their first letter.
func abbreviated() [3]engine.Action {
	return [...]engine.Action{engine.Roll, engine.Hold, engine.Stand}
}

// encodeLog writes a line for each step: the seat, the action, the dice, "!"
// if the clock moved, and a space and the text if there is any. So seat 1
// rolling 4 and 6 is "1r46", and seat 0 cutting is "0cut my phrase".
func encodeLog(events []engine.Event) string {
	var log []byte
	for _, event := range events {
		for _, step := range event.Steps {
			action := step.Action
			for _, common := range abbreviated() {
				if action == common {
					action = common[:1]
				}
			}
			log = append(append(log, digits[step.Seat]), action...)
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
		var step engine.Step
		line, step.Text, _ = strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		line, step.Timeout = strings.CutSuffix(line, "!")
		if len(line) < 2 {
			return nil, fmt.Errorf("step %d is cut short", len(steps)+1)
		}
		action, faces := splitDigits(line[1:])
		step.Seat, step.Action = int(line[0]-'0'), action
		for _, common := range abbreviated() {
			if action == common[:1] {
				step.Action = common
			}
		}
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
		if strings.HasPrefix(line[1:], string(engine.Resign)) {
			lines.WriteString(line)
		}
	}
	if lines.Len() == 0 {
		return nil, nil
	}
	return decodeLog(lines.String())
}

// encodePending writes each seat's secret choice and misses, as in "roll0 2".
func encodePending(seats []hall.Seat) string {
	fields := make([]string, len(seats))
	for i, seat := range seats {
		fields[i] = string(seat.Choice) + strconv.Itoa(seat.Misses)
	}
	return strings.Join(fields, " ")
}

// decodePending reads what encodePending wrote into seats.
func decodePending(pending string, seats []hall.Seat) (err error) {
	fields := strings.Fields(pending)
	if len(fields) != len(seats) {
		return fmt.Errorf("it has %d seats but choices for %d", len(seats), len(fields))
	}
	for i, field := range fields {
		var misses string
		seats[i].Choice, misses = splitDigits(field)
		if seats[i].Misses, err = strconv.Atoi(misses); err != nil {
			return err
		}
	}
	return nil
}

func splitDigits(field string) (engine.Action, string) {
	action := strings.TrimRight(field, digits)
	return engine.Action(action), field[len(action):]
}
