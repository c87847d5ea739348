package words

import (
	"slices"
	"testing"
)

func TestPlaces(t *testing.T) {
	for name, c := range map[string]struct{ scores, winners, resigned, want []int }{
		"equals share":            {[]int{40, 100, 40, 7}, []int{1}, nil, []int{2, 1, 2, 4}},
		"a shared win":            {[]int{39, 30, 39}, []int{0, 2}, nil, []int{1, 3, 1}},
		"busts follow low scores": {[]int{44, 37, 2, 40}, []int{1}, nil, []int{3, 1, 2, 3}},
		"resigning is last":       {[]int{90, 38, 41, 5}, []int{1}, []int{0, 3}, []int{3, 1, 2, 4}},
	} {
		resigned := make([]bool, len(c.scores))
		for _, seat := range c.resigned {
			resigned[seat] = true
		}
		if got := Places(c.scores, c.winners, resigned); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestOrdinal(t *testing.T) {
	for n, want := range map[int]string{1: "1st", 2: "2nd", 3: "3rd", 6: "6th", 11: "11th", 22: "22nd", 113: "113th"} {
		if got := Ordinal(n); got != want {
			t.Errorf("%d is %s, want %s", n, got, want)
		}
	}
}

func TestANegativeScoreIsNotReadAsADash(t *testing.T) {
	if got := Scores([]int{13, -4}, 1); got != "-4 to 13" {
		t.Error(got)
	}
}
