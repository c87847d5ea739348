package dice

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
)

func TestVectors(t *testing.T) {
	raw, err := os.ReadFile("../testdata/dice.json")
	if err != nil {
		t.Fatal(err)
	}
	var vectors []struct {
		Seed, Commitment, Cut string
		CutBefore             int `json:"cut_before_die"`
		Faces                 []int
	}
	if err := json.Unmarshal(raw, &vectors); err != nil || len(vectors) != 3 {
		t.Fatal(len(vectors), err)
	}
	for _, v := range vectors {
		seed, err := ParseSeed(v.Seed)
		if err != nil || seed.Commitment() != v.Commitment || seed.String() != v.Seed {
			t.Fatalf("seed %s: commitment %s, %v", seed, seed.Commitment(), err)
		}
		stream := NewStream(seed)
		for n, want := range v.Faces {
			if v.Cut != "" && n == v.CutBefore {
				if err := stream.Cut(v.Cut); err != nil {
					t.Fatal(err)
				}
			}
			if got := stream.Roll(); got != want {
				t.Fatalf("seed %s, die %d: got %d, want %d", v.Seed, n, got, want)
			}
		}
	}
}

func TestABlockWithNoFairByteIsHashedAgain(t *testing.T) {
	block := bytes.Repeat([]byte{252}, 32)
	if got, want := face([32]byte(block)), int(sha256.Sum256(block)[0]%6)+1; got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestBadPhrasesChangeNothing(t *testing.T) {
	for _, phrase := range []string{"", strings.Repeat("x", 65), "é", "a\tb", "\x7f"} {
		var stream Stream
		if err := stream.Cut(phrase); !errors.Is(err, ErrPhrase) || stream != (Stream{}) {
			t.Errorf("%q: %v", phrase, err)
		}
	}
}
