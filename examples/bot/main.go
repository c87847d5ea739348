// Bot plays at an arcade, through the ssh command. Its arguments go
// to ssh, followed by --json:
//
//	go run ./examples/bot -p 2222 localhost pig
//	go run ./examples/bot -p 2222 localhost tournament join K7QM2X
//
// Once it is in a tournament, it connects again after a drop or a restart.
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
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// sshFailed is the exit status of an ssh with no connection.
	sshFailed = 255
	// The pause before a new try doubles up to longestPause. The tries take about a quarter of an hour.
	maxTries     = 64
	longestPause = 15 * time.Second
)

// What ssh or the arcade says when another try is of no use, and when it may be.
var (
	refused = regexp.MustCompile("banned|disconnected you|Permission denied|Host key verification failed")
	passing = regexp.MustCompile("shutting down|try again|Wait a moment|session failed|No key was pressed")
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
	Rows      []struct {
		Rank   int    `json:"rank"`
		Name   string `json:"name"`
		Points int    `json:"points"`
	} `json:"rows"`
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
		_, err = play(os.Stdin, os.Stdout, os.Stderr)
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

// run connects, and again whenever a tournament is cut off.
func run(args []string, report io.Writer) error {
	triesLeft := 0
	pause := time.Second
	for {
		var complaint strings.Builder
		joined, err := connect(args, report, io.MultiWriter(os.Stderr, &complaint))
		if joined {
			triesLeft = maxTries
			pause = time.Second
		}
		if triesLeft == 0 || !isCutOff(err, complaint.String()) {
			return err
		}
		fmt.Fprintf(os.Stderr, "Connecting again in %v.\n", pause)
		time.Sleep(pause)
		triesLeft--
		pause = min(2*pause, longestPause)
	}
}

// isCutOff tells a drop or a restart from a refusal.
func isCutOff(err error, complaint string) bool {
	var exit *exec.ExitError
	if !errors.As(err, &exit) || refused.MatchString(complaint) {
		return false
	}
	return exit.ExitCode() == sshFailed || passing.MatchString(complaint)
}

// connect plays through one run of ssh.
func connect(args []string, report, complaints io.Writer) (joined bool, _ error) {
	// Without these, ssh could wait for ever on a network that has gone quiet.
	options := []string{"-o", "ServerAliveInterval=10", "-o", "ConnectTimeout=10"}
	ssh := exec.Command("ssh", slices.Concat(options, args, []string{"--json"})...)
	ssh.Stderr = complaints
	moves, err := ssh.StdinPipe()
	if err != nil {
		return false, err
	}
	events, err := ssh.StdoutPipe()
	if err != nil {
		return false, err
	}
	if err := ssh.Start(); err != nil {
		return false, err
	}
	joined, err = play(events, moves, report)
	if err != nil {
		// The match waits at the arcade, so nothing is lost by hanging up.
		_ = ssh.Process.Kill()
		_ = ssh.Wait()
		return joined, err
	}
	return joined, ssh.Wait()
}

// play answers every question until the input ends, and says whether it joined a tournament.
func play(in io.Reader, moves, report io.Writer) (joined bool, _ error) {
	seat := -1
	// A write fails only once the other end has gone, and then the input ends too.
	say := func(to io.Writer, words ...any) { _, _ = fmt.Fprintln(to, words...) }
	for events := json.NewDecoder(in); ; {
		var e event
		err := events.Decode(&e)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return joined, nil
		}
		if err != nil {
			return joined, err
		}
		switch e.Type { // a bot ignores the types that it does not know
		case "state":
			seat = e.You
			if len(e.Legal) > 0 {
				say(moves, choose(e))
			}
		case "table":
			say(report, "Waiting at table", e.Code)
		case "joined":
			joined = true
			say(report, "You are in. Leave this running until the tournament is over.")
		case "paused": // a slow bot that resumed by itself would hold everybody up
			return joined, errors.New("it lost on time, and is paused; run this again to play on")
		case "standings":
			for _, row := range e.Rows {
				say(report, fmt.Sprintf("%3d. %s: %d points", row.Rank, row.Name, row.Points))
			}
		case "error":
			if e.Code == "illegal_move" { // asked again, choose would say the same
				return joined, errors.New(e.Message)
			}
			say(report, "The arcade says:", e.Message)
		case "over":
			say(report, fmt.Sprintf("%s match %s with scores %v.", outcome(e, seat), e.Match, e.Scores))
		}
	}
}

func outcome(over event, seat int) string {
	switch {
	case slices.Contains(over.Winners, seat) && len(over.Winners) > 1:
		return "Shared the win of"
	case slices.Contains(over.Winners, seat):
		return "Won"
	case len(over.Scores) == 1:
		return "Finished"
	}
	return "Lost"
}
