package classtest

import (
	"slices"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

// entrants lists the names in a tournament's standings.
func (c *class) entrants(code string) string {
	var shown struct{ Rows []struct{ Name string } }
	c.teacher().JSON("tournament show --json "+code, &shown)
	var names []string
	for _, row := range shown.Rows {
		names = append(names, row.Name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestWhoeverLosesAccessLosesTheirPlace(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		for _, student := range []string{"Deleted", "Dropped", "Rekeyed"} {
			c.handIn(student+".pub", publicKeys(student))
		}
		c.start("--roster", c.roster)
		for _, guest := range []string{"Erased", "Twokeys", "Uninvited", "Unlinked"} {
			testkit.Check(t, c.refusal(c.invite(guest), arcadetest.Key(guest)))
		}
		for _, owner := range []string{"Twokeys", "Unlinked"} {
			spare := owner + "'s spare"
			testkit.Check(t, c.refusal(c.invite(""), arcadetest.Key(spare)))
			c.admin("merge --yes " + arcadetest.Fingerprint(spare) + " " + owner)
		}
		var league struct{ Code string }
		c.teacher().JSON("tournament create pig --format league --json", &league)
		for _, key := range []string{"Deleted", "Dropped", "Erased", "Rekeyed", "Twokeys", "Uninvited", "Unlinked"} {
			c.player(key).Stream("tournament join --json " + league.Code).Until("joined")
		}

		var invites struct {
			Invites []struct{ ID, Fingerprint string }
		}
		c.teacher().JSON("admin invites --json", &invites)
		for _, invite := range invites.Invites {
			if slices.Contains([]string{arcadetest.Fingerprint("Twokeys's spare"), arcadetest.Fingerprint("Unlinked's spare")}, invite.Fingerprint) {
				c.admin("uninvite " + invite.ID)
			}
		}
		c.admin("uninvite Uninvited")
		testkit.Equal(t, c.entrants(league.Code), "Deleted Dropped Erased Rekeyed Twokeys Unlinked")

		c.player("Unlinked").Run("unlink " + arcadetest.Fingerprint("Unlinked"))
		seated := c.player("Erased").Stream("pig --json")
		seated.Decision()
		c.admin("delete Erased --yes")
		testkit.Contains(t, seated.Wait().Stderr, "no longer gets in")
		c.admin("delete Deleted --yes")
		testkit.Equal(t, c.entrants(league.Code), "Dropped Rekeyed Twokeys")

		c.remove("Dropped.pub")
		c.handIn("Rekeyed.pub", publicKeys("new"))
		c.reload()
		testkit.Equal(t, c.entrants(league.Code), "Rekeyed Twokeys")
	})
}
