// Package codes makes the ids and codes that people type, and limits wrong guesses of them.
package codes

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"sync"
	"time"

	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/throttle"
)

// codeAlphabet has 32 characters and none that read like another.
const codeAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"

// The lengths of codes. Each character carries five bits.
const (
	PublicLength = 6
	SecretLength = 12
)

// Source makes seeds and codes. It is safe for concurrent use.
type Source struct {
	mu     sync.Mutex
	random io.Reader
}

// NewSource draws on random, which must be secure outside tests.
func NewSource(random io.Reader) *Source { return &Source{random: random} }

// Seed returns a new seed for dice.
func (s *Source) Seed() dice.Seed {
	s.mu.Lock()
	defer s.mu.Unlock()
	var seed dice.Seed
	if _, err := io.ReadFull(s.random, seed[:]); err != nil {
		panic(fmt.Errorf("the random generator failed: %w", err))
	}
	return seed
}

// Code returns a new code in upper case.
func (s *Source) Code(length int) string {
	random := s.Seed()
	code := random[:length]
	for i, b := range code {
		code[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	return string(code)
}

// ID returns a new id for a player or a match. It is too long to guess.
func (s *Source) ID() string { return strings.ToLower(s.Code(SecretLength)) }

// Tidy forgives the ways in which people type a code. It returns "" for
// what cannot be one, so that no stray bytes reach the database.
func Tidy(typed string) string {
	code := strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), ""))
	if len(code) > SecretLength || strings.Trim(code, codeAlphabet) != "" {
		return ""
	}
	return code
}

// Grouped makes a code of SecretLength easier to read.
func Grouped(code string) string { return code[:4] + "-" + code[4:8] + "-" + code[8:] }

// Hash keeps a secret code from whoever can read the database.
func Hash(typed string) string {
	sum := sha256.Sum256([]byte(Tidy(typed)))
	return hex.EncodeToString(sum[:])
}

// TidyID is Tidy for an id.
func TidyID(typed string) string { return strings.ToLower(Tidy(typed)) }

// Wrong codes are allowed in a burst, and then one every guessEvery.
const (
	guessesPerKey     = 10
	guessesPerAddress = 100
	guessEvery        = 30 * time.Second
)

// Guesses limits wrong codes by key and by address.
type Guesses struct{ byKey, byAddress *throttle.Throttle }

// NewGuesses returns limits that nobody has used.
func NewGuesses() *Guesses {
	return &Guesses{throttle.New(guessesPerKey, guessEvery), throttle.New(guessesPerAddress, guessEvery)}
}

// Try runs a look-up by code, unless the key or its address has guessed wrong
// too often. A guest's key is "". A look-up is wrong if it returns fault.ErrMissing.
func (g *Guesses) Try(key string, network netip.Prefix, now time.Time, lookUp func() error) error {
	address := network.String()
	key = cmp.Or(key, "guest at "+address)
	if !g.byKey.Ready(key, now) || !g.byAddress.Ready(address, now) {
		return fault.Refuse(fault.TooMany, "Too many wrong codes. Wait a minute and try again.")
	}
	err := lookUp()
	if errors.Is(err, fault.ErrMissing) {
		g.byKey.Spend(key, now)
		g.byAddress.Spend(address, now)
	}
	return err
}
