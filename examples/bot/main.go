// Bot plays one match at an arcade, through the ssh command. Its arguments go
// to ssh, followed by --json:
//
//	go run ./examples/bot -p 2222 localhost pig
//	go run ./examples/bot -p 2222 localhost join K7QM2X
//
// With no arguments it plays on its standard input and output, for a trial:
//
//	arcade trial pig "go run ./examples/bot" perfect
//
// To make it your own, change choose. The protocol is in docs/bots.md.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// event is one line from the arcade. Each type fills only some of the fields.
type event struct {
	Type      string   `json:"type"`
	Code      string   `json:"code"`
	Message   string   `json:"message"`
	Match     string   `json:"match"`
	Game      string   `json:"game"`
	You       int      `json:"you"`
	Scores    []int    `json:"scores"`
	TurnTotal int      `json:"turn_total"`
	Faces     []int    `json:"faces"`
	Legal     []string `json:"legal"`
	Winners   []int    `json:"winners"`
}

// choose is the whole strategy. It must return one of state.Legal.
func choose(state event) string {
	switch {
	case state.Game == "pig" && state.TurnTotal >= 20:
		return "hold"
	case state.Game == "altars" && state.Scores[state.You] >= 34:
		return "stand"
	case state.Game == "farkle" && len(state.Faces) > 0:
		// Keep as many dice as can score, and bank once few are left to throw.
		kept := strings.Fields(slices.MaxFunc(state.Legal, byLength))[1]
		if left := len(state.Faces) - len(kept); left == 0 || left > 3 {
			return "roll " + kept
		}
		return "hold " + kept
	case state.Game == "yacht" && len(state.Faces) > 0:
		return chooseInYacht(state)
	}
	return state.Legal[0]
}

func byLength(a, b string) int { return len(a) - len(b) }

// chooseInYacht collects the commonest face, and scores it in that face's box or else the first that is open.
func chooseInYacht(state event) string {
	var alike [7]int
	for _, face := range state.Faces {
		alike[face]++
	}
	most := slices.Max(alike[:])
	face := slices.Index(alike[:], most)
	box := []string{"ones", "twos", "threes", "fours", "fives", "sixes"}[face-1]
	for _, wish := range []string{"roll " + strings.Repeat(strconv.Itoa(face), most), "score " + box} {
		if slices.Contains(state.Legal, wish) {
			return wish
		}
	}
	return state.Legal[0]
}

func main() {
	var err error
	switch {
	case len(os.Args) >= 3:
		err = run(os.Args[1:], os.Stdout)
	case len(os.Args) == 1 && isPipe(os.Stdin):
		err = playAll(os.Stdin, os.Stdout)
	default:
		fmt.Fprintln(os.Stderr, "Usage: bot [SSH OPTIONS] HOST COMMAND, as in: bot -p 2222 localhost pig")
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bot:", err)
		os.Exit(1)
	}
}

func isPipe(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}

// playAll plays match after match, until the input ends.
func playAll(in io.Reader, moves io.Writer) error {
	for events := json.NewDecoder(in); events.More(); {
		if _, err := play(events, moves, os.Stderr); err != nil {
			return err
		}
	}
	return nil
}

// run starts ssh, and plays through its input and output.
func run(args []string, report io.Writer) error {
	ssh := exec.Command("ssh", append(args, "--json")...)
	ssh.Stderr = os.Stderr
	moves, err := ssh.StdinPipe()
	if err != nil {
		return err
	}
	events, err := ssh.StdoutPipe()
	if err != nil {
		return err
	}
	if err := ssh.Start(); err != nil {
		return err
	}
	result, err := play(json.NewDecoder(events), moves, report)
	if err != nil {
		// The match waits at the arcade, so nothing is lost by hanging up.
		_ = ssh.Process.Kill()
		_ = ssh.Wait()
		return err
	}
	_, err = fmt.Fprintln(report, result)
	return errors.Join(err, ssh.Wait())
}

// play answers every question until the match is over, and words the result.
func play(events *json.Decoder, moves, report io.Writer) (result string, err error) {
	seat := -1
	for err == nil {
		var e event
		if err := events.Decode(&e); err != nil {
			return "", fmt.Errorf("the match did not finish: %w", err)
		}
		switch e.Type { // a bot ignores the types that it does not know
		case "table":
			_, err = fmt.Fprintln(report, "Waiting at table", e.Code)
		case "state":
			if seat = e.You; len(e.Legal) > 0 {
				_, err = fmt.Fprintln(moves, choose(e))
			}
		case "error":
			// After these two the match goes on, and a state follows when a move is due.
			if e.Code != "stale_move" && e.Code != "unavailable" {
				err = errors.New(e.Message)
			}
		case "over":
			outcome := "Lost"
			if slices.Contains(e.Winners, seat) {
				outcome = "Won"
			} else if len(e.Scores) == 1 {
				outcome = "Finished"
			}
			return fmt.Sprintf("%s match %s with scores %v.", outcome, e.Match, e.Scores), nil
		}
	}
	return "", err
}
