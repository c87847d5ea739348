package classtest

import (
	"errors"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func (c *class) invite(args string) (code string) {
	var invite struct{ Code string }
	c.teacher().JSON("admin invite --json "+args, &invite)
	return invite.Code
}

// lockedKey is offered but never signs, like one whose passphrase is not given.
type lockedKey struct{ ssh.Signer }

func (lockedKey) Sign(io.Reader, []byte) (*ssh.Signature, error) { return nil, errors.New("locked") }

func TestAnInvitationIsRevokedByANameThatTheRosterHasTaken(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.start("--roster", c.roster)
		code := c.invite("Annie")
		c.handIn("Annie.pub", "")
		c.reload()
		c.admin("uninvite Annie")
		testkit.ErrorContains(t, c.refusal(code, arcadetest.Key("late")), "wrong, used or expired")
	})
}

func TestAKeyThatGivesUpItsInvitationLosesItsOpenSessions(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.start("--roster", c.roster)
		for _, key := range []string{"Ann", "Spare", "Leaver"} {
			testkit.Check(t, c.refusal(c.invite(key), arcadetest.Key(key)))
		}
		c.admin("merge --yes Spare Ann")
		host := c.player("Ann").Stream("host pig --json")
		code := host.Until("waiting").Code
		spare, leaver := c.player("Spare").Stream("pig --json"), c.player("Leaver").Stream("watch --json "+code)
		spare.Decision()
		leaver.Until("waiting")

		testkit.Equal(t, c.player("Ann").Run("unlink "+arcadetest.Fingerprint("Spare")).Exit, 0)
		testkit.Contains(t, spare.Wait().Stderr, "no longer gets in")
		testkit.Equal(t, c.player("Leaver").Run("delete-me --yes").Exit, 0)
		testkit.Contains(t, leaver.Wait().Stderr, "no longer gets in")
	})
}

func TestAnInvitationAdmitsOneKeyForGood(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.start("--roster", c.roster)
		code := c.invite("Zoë")
		testkit.ErrorContains(t, c.refusal(code, lockedKey{arcadetest.Key("locked")}), "handshake failed")
		testkit.Check(t, c.refusal(code, arcadetest.Key("teacher")), c.refusal(strings.ToLower(code), arcadetest.Key("zoe")))
		testkit.ErrorContains(t, c.refusal(code, arcadetest.Key("second")), "wrong, used or expired")
		c.wantShutOut("locked")
		c.reload()
		told := c.admin("audit") + c.admin("invites") + c.nodes[0].Output() + c.last().Output()
		told = strings.ToUpper(told)
		if strings.Contains(told, code) || strings.Contains(told, strings.ReplaceAll(code, "-", "")) {
			t.Error("the code was kept")
		}

		c.start("--roster", c.roster)
		testkit.Equal(t, c.record("zoe"), "Zoë 0")
		testkit.Contains(t, c.player("zoe").Run("export").Stdout, `"invites":[{`)
		seated := c.player("zoe").Stream("pig --json")
		seated.Decision()
		c.admin("uninvite Zoë")
		testkit.Contains(t, seated.Wait().Stderr, "revoked")
		c.wantShutOut("zoe")

		testkit.Check(t, c.refusal(c.invite(""), arcadetest.Key("leaver")))
		c.player("leaver").Run("delete-me --yes")
		testkit.Equal(t, c.admin("invites --json"), "{\"invites\":[]}\n")

		contested := c.invite("")
		var admitted atomic.Int32
		var rush sync.WaitGroup
		for i, key := range []string{"a", "b", "c", "d"} {
			rush.Go(func() {
				if _, err := arcadetest.TryDialAs(t, c.nodes[i%len(c.nodes)].Addr, contested, arcadetest.Key(key)); err == nil {
					admitted.Add(1)
				}
			})
		}
		rush.Wait()
		testkit.Equal(t, admitted.Load(), 1)

		revoked, good := c.invite(""), c.invite("")
		c.admin("uninvite " + revoked)
		testkit.ErrorContains(t, c.refusal(revoked, arcadetest.Key("late")), "wrong, used or expired")
		testkit.ErrorContains(t, c.refusal(c.invite("--for 1ns"), arcadetest.Key("late")), "wrong, used or expired")
		for range 10 {
			_ = c.refusal("AAAA-BBBB-CCCC", arcadetest.Key("late"))
		}
		testkit.ErrorContains(t, c.refusal(good, arcadetest.Key("late")), "Too many wrong codes")
	})
}
