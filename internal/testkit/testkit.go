// Package testkit has the checks that tests share. The packages below it start
// what tests need: an arcade in this process, the real program, or PostgreSQL.
package testkit

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

// Must unwraps a result that the test does not expect to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// MustDo is Must for a call with no other result.
func MustDo(err error) {
	if err != nil {
		panic(err)
	}
}

// Want is Equal with a label, for a test that can go on.
func Want[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// ErrorOf keeps only the error of a result.
func ErrorOf[T any](_ T, err error) error { return err }

// Check ends the test at any error.
func Check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// Equal ends the test unless two values are deeply equal.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

// Contains fails the test for each part that text lacks.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// ErrorIs ends the test unless got is, or wraps, want.
func ErrorIs(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

// ErrorContains is Contains for an error's message. It ends the test if there is no error.
func ErrorContains(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", parts)
	}
	Contains(t, err.Error(), parts...)
}

// Eventually polls for a change that sends no event to wait on. what names it in a failure.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	const limit, longestPause = 30 * time.Second, 20 * time.Millisecond
	start := time.Now()
	for pause := time.Millisecond; !holds(); pause = min(2*pause, longestPause) {
		if time.Since(start) > limit {
			t.Fatalf("gave up waiting: %s", what)
		}
		time.Sleep(pause)
	}
}

// ReadFile returns a file's text.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	Check(t, err)
	return string(text)
}

// WriteFile writes a private file and returns its path.
func WriteFile(t testing.TB, path, text string) string {
	t.Helper()
	Check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}
