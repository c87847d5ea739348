package server

import (
	"regexp"
	"strings"
	"testing"
)

func FuzzInvitationCode(f *testing.F) {
	for _, user := range []string{"K7QM-2XWD-9HRT", "k7qm-2xwd-9hrt", "alexandersen", "K7QM 2XWD 9HRT", "K7QM-2XWD-9HR\x00", "K7QM-2XWD-9HRſ", "--", ""} {
		f.Add(user)
	}
	grouped := regexp.MustCompile(`^[A-HJ-NP-Z2-9]{4}(-[A-HJ-NP-Z2-9]{4}){2}$`)
	f.Fuzz(func(t *testing.T, user string) {
		want := ""
		if upper := strings.ToUpper(user); grouped.MatchString(upper) {
			want = strings.ReplaceAll(upper, "-", "")
		}
		if got := invitationCode(user); got != want {
			t.Errorf("%q is the code %q, want %q", user, got, want)
		}
	})
}
