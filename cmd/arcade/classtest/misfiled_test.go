package classtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

// logs is what all the nodes have logged since their start, without the log's own quoting.
func (c *class) logs() (text string) {
	for _, node := range c.nodes {
		text += node.Output()
	}
	return strings.ReplaceAll(text, `\"`, `"`)
}

// enrol starts a class in which each student has a key of their name, and one result.
func (c *class) enrol(students ...string) {
	for _, student := range students {
		c.handIn(student+".pub", publicKeys(student))
	}
	c.start("--roster", c.roster)
	for _, student := range students {
		c.playAsBot(student)
	}
}

func (c *class) move(from, to string) {
	testkit.Check(c.t, os.Rename(filepath.Join(c.roster, from), filepath.Join(c.roster, to)))
}

func TestAMisfiledKeyJoinsNobodyAndTakesNoHistory(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.enrol("Ann", "Ben", "Alice")
		seated := c.player("Ben").Stream("pig --json")
		seated.Decision()
		c.move("Ben.pub", "Ann.keys")
		c.remove("Alice.pub")
		c.handIn("Mallory.pub", publicKeys("Mallory", "Alice"))
		c.reload()
		testkit.Contains(t, seated.Wait().Stderr, "invited keys only")
		for range 2 {
			testkit.Contains(t, c.logs(), `"Ann" has a key that stays with "Ben"`, `"Mallory" has a key that stays with "Alice"`)
			c.wantShutOut("Ben")
			c.wantShutOut("Alice")
			testkit.Equal(t, []string{c.record("Ann"), c.record("Mallory")}, []string{"Ann 1", "Mallory 0"})
			c.start("--roster", c.roster)
		}
		c.move("Ann.keys", "Ben.pub")
		c.reload()
		testkit.Equal(t, []string{c.record("Ann"), c.record("Ben")}, []string{"Ann 1", "Ben 1"})

		// Another name does not make a former student a stranger, whose results a roster would take in.
		c.admin("rename Alice Alumna")
		c.reload()
		testkit.Equal(t, c.record("Mallory"), "Mallory 0")
	})
}

func TestAKeyInAnotherStudentsFileOpensNoHistory(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.handIn("Eve.pub", publicKeys("Eve"))
		c.handIn("Fay.pub", publicKeys("Fay"))
		c.enrol("Ann", "Ben", "Cat", "Dan")
		// One key goes to an earlier name and one to a later. Two more pairs are swapped.
		for file, key := range map[string]string{"Ann": "Ben", "Ben": "new", "Cat": "Dan", "Dan": "Cat", "Eve": "Fay", "Fay": "Eve"} {
			c.handIn(file+".pub", publicKeys(key))
		}
		c.reload()
		for range 2 {
			testkit.Contains(t, c.logs(), `"Ann" has a key that stays with "Ben"`, `"Cat" has a key that stays with "Dan"`, `"Dan" has a key that stays with "Cat"`)
			for _, key := range []string{"Ben", "Cat", "Dan"} {
				c.wantShutOut(key)
			}
			testkit.Equal(t, []string{c.record("new"), c.record("Eve"), c.record("Fay")}, []string{"Ben 1", "Fay 0", "Eve 0"})
			c.start("--roster", c.roster)
		}
		c.handIn("Cat.pub", publicKeys("Cat"))
		c.handIn("Dan.pub", publicKeys("Dan"))
		c.reload()
		testkit.Equal(t, []string{c.record("Cat"), c.record("Dan")}, []string{"Cat 1", "Dan 1"})
	})
}

func TestASecondKeyThatHadAFileOfItsOwnJoinsItsStudent(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.handIn("Ann laptop.pub", publicKeys("laptop"))
		c.enrol("Ann")
		c.remove("Ann laptop.pub")
		c.handIn("Ann.pub", publicKeys("Ann", "laptop"))
		c.reload()
		testkit.Equal(t, c.record("laptop"), "Ann 1")
	})
}

func TestANameIsCorrectedOnPurpose(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.handIn("Tpyo.pub", publicKeys("new"))
		c.enrol("Jon")
		c.move("Tpyo.pub", "Typo.pub")
		c.move("Jon.pub", "John Doe.pub")
		c.reload()
		testkit.Want(t, "a student who has not played", c.record("new"), "Typo 0")
		testkit.Contains(t, c.logs(), `admin merge "Jon" "John Doe"`)
		c.wantShutOut("Jon")

		refused := c.teacher().RunInput(`admin merge Jon "John Doe"`, "n\n")
		testkit.Contains(t, refused.Stdout+refused.Stderr, "Jon, with 1 key and 1 match, will become part of John Doe", "Nothing was changed")
		testkit.Contains(t, c.teacher().Run(`admin merge "John Doe" Jon --yes`).Stderr, "the other way round")
		testkit.Contains(t, c.teacher().Run(`admin merge Jon jon --yes`).Stderr, "the same player")
		testkit.Contains(t, c.teacher().Run(`admin merge Jon Nobody --yes --json`).Stdout, `"not_found"`)
		testkit.Contains(t, c.teacher().Run(`admin delete J0n --yes`).Stderr, `Did you mean "Jon"`)
		testkit.Contains(t, c.player("new").Run(`admin merge Jon Typo --yes`).Stderr, "admins")
		c.wantShutOut("Jon")

		testkit.Equal(t, c.admin(`merge Jon "John Doe" --yes --json`), "{\"ok\":true}\n")
		testkit.Equal(t, c.record("Jon"), "John Doe 1")
		testkit.Contains(t, c.admin("audit --json"), `"action":"merge"`, `"name":"Jon","detail":"into John Doe"`)

		testkit.Contains(t, c.admin(`merge "John Doe" Typo --yes`), "The roster still lists John Doe")
		testkit.Equal(t, c.record("Jon"), "Typo 1")
		c.reload()
		testkit.Contains(t, c.logs(), `"John Doe" has a key that stays with "Typo"`)
		testkit.Equal(t, c.record("new"), "Typo 1")
	})
}

func TestACopiedKeyStaysWithItsStoredOwner(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.enrol("Bob", "Mallory")
		c.handIn("Mallory.pub", publicKeys("Mallory", "Bob", "unowned"))
		c.handIn("Abe.pub", publicKeys("Bob", "unowned"))
		c.start("--roster", c.roster)
		testkit.Equal(t, []string{c.record("Bob"), c.record("Mallory")}, []string{"Bob 1", "Mallory 1"})
		c.wantShutOut("unowned")

		// A file that cannot be read has given nothing up.
		c.remove("Abe.pub")
		c.handIn("Bob.pub", "oops")
		c.start("--roster", c.roster)
		testkit.Contains(t, c.logs(), `"Mallory" has a key that stays with "Bob"`)
		testkit.Equal(t, c.record("Bob"), "Bob 1")
	})
}

func TestDeletingFreesAName(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.enrol("Ann Lee", "Ben", "Cat")
		c.admin("ban Cat")
		for _, file := range []string{"Ann Lee.pub", "Ben.pub", "Cat.pub"} {
			c.remove(file)
		}
		c.reload()
		testkit.Contains(t, c.teacher().RunInput("admin delete Ben --json", "n\n").Stdout, `"type":"confirm"`, "not_confirmed")
		testkit.Contains(t, c.teacher().RunInput("admin delete Ben", "y\n").Stdout, "This deletes Ben for good", "Deleted.")
		c.admin("delete Cat --yes")
		c.handIn("Ann Lee.pub", publicKeys("next Ann"))
		c.handIn("Ben.pub", publicKeys("next Ben"))
		c.handIn("Cathy.pub", publicKeys("Cat"))
		c.reload()
		testkit.Equal(t, c.record("next Ben"), "Ben 0")
		testkit.Contains(t, c.player("Cat").Run("me").Stderr, "banned")
		testkit.Contains(t, c.logs(), `"Ann Lee" has wholly new keys`)
		testkit.Want(t, "names with new keys", strings.Count(c.logs(), "wholly new keys"), 1)

		testkit.Contains(t, c.admin("delete Ann Lee --yes"), "The roster still lists Ann Lee")
		testkit.Equal(t, c.record("next Ann"), "Ann Lee 0")
		testkit.Contains(t, c.admin("audit --json"), `"action":"delete"`, `"name":"Ann Lee"`)
		testkit.Equal(t, c.sheet("players", 0, 1, 7)[1:], []string{"Ann Lee|0|listed", "Ben|0|listed", "Cathy|0|listed"})
	})
}

func TestMarksStayWithAKeyOnEveryNode(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.start()
		var link struct{ Code string }
		c.player("rude").Run("name Rude")
		c.player("rude").JSON("link --json", &link)
		c.player("spare").Run("link --yes " + link.Code)
		c.player("ann").Run("name Ann")
		c.player("ann").Run("block Rude")
		c.admin("mute Rude")
		c.admin("hide Rude")
		var keys struct {
			Keys []struct{ Fingerprint string }
		}
		c.player("rude").JSON("keys --json", &keys)
		testkit.Equal(t, c.player("rude").Run("unlink "+keys.Keys[1].Fingerprint).Exit, 0)
		testkit.Contains(t, c.player("rude").RunInput("delete-me", "y\n").Stdout, "stays with the key", "Deleted.")

		wantMarks := func() {
			for _, key := range []string{"rude", "spare"} {
				testkit.Contains(t, c.player(key).Run("chat hi").Stderr, "muted")
				testkit.Contains(t, c.player(key).Run("export").Stdout, `"hidden":true`, `"muted_until"`)
				testkit.Contains(t, c.player(key).Run("challenge Ann pig").Stderr, "not taking challenges")
			}
		}
		wantMarks()
		c.handIn("Ann.pub", publicKeys("ann"))
		c.handIn("Rudy.pub", publicKeys("rude"))
		c.handIn("Sam.pub", publicKeys("spare"))
		c.start("--roster", c.roster)
		wantMarks()
	})
}

func TestHandingInAnOutsidersPublicKeyOpensNoHistory(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.start()
		c.playAsBot("outsider")
		c.handIn("Mallory.pub", publicKeys("Mallory", "outsider"))
		c.start("--roster", c.roster)
		testkit.Contains(t, c.logs(), `"Mallory" has a key that stays with`)
		testkit.Equal(t, c.record("Mallory"), "Mallory 0")
	})
}
