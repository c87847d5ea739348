//go:build linux

package main

import (
	"errors"
	"log"
	"regexp"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

// TestMain lets the test binary be the servers too, as the command is.
func TestMain(m *testing.M) {
	if err := serveIfChild(); errors.Is(err, errNotChild) {
		m.Run()
	} else if err != nil {
		log.Fatal(err)
	}
}

func TestTheSharesLoadDrivesScreensAndCommands(t *testing.T) {
	var out strings.Builder
	testkit.Check(t, run(strings.Fields("-loads shares -habits review,resign -length 1s"), &out))
	if !regexp.MustCompile(`(?s)review +cores .* resign +cores .* lost 0`).MatchString(out.String()) {
		t.Errorf("got:\n%s", &out)
	}
}

// The figures mean something only while the loads really drive the screens.
func TestEveryKeyOfTheGamesLoadIsAnsweredAndEveryMoveStored(t *testing.T) {
	var out strings.Builder
	testkit.Check(t, run(strings.Fields("-loads crowd -crowd 8 -length 1500ms"), &out))
	counts := regexp.MustCompile(`(?m)lost 0 .* moves sent ([1-9]\d*) stored (\d+)$`).FindAllStringSubmatch(out.String(), -1)
	if len(counts) != 2 || counts[0][1] != counts[0][2] || counts[1][1] != counts[1][2] {
		t.Errorf("got:\n%s", &out)
	}
}
