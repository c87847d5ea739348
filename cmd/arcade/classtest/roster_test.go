package classtest

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

const longName = "María-José Fernández de la Cruz, Jr."

func TestARosterNamesPlayersAndKeepsTheirHistory(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.start()
		c.playAsBot("laptop")
		c.playAsBot("desktop")
		c.playAsBot("squatter")
		c.player("squatter").Run("name Ian")

		c.handIn("Zoe\u0308.keys", publicKeys("laptop", "desktop"))
		c.handIn("Ian.pub", testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(publicKeys("ian"))))
		c.handIn("Lan.PUB.txt", publicKeys("lan"))
		c.handIn(longName+".pub", publicKeys("maria"))
		c.handIn("Bob.pub", "Not Found")
		c.handIn("Stray.pub", "")
		c.start("--roster", c.roster)
		testkit.Contains(t, strings.Join(c.sheet("players", 0, 7), "\n"), "Bob|listed", "Stray|listed")
		c.last().WaitFor(`Bob.pub.*line 1: not a whole public key`)
		// Two earlier players who both have results become one only when an admin says so.
		testkit.Want(t, "desktop is Zoë already", strings.HasPrefix(c.record("desktop"), "Zoë"), false)
		c.last().WaitFor(`Zoë.* has a key that stays with.*admin merge`)
		c.admin("merge --yes " + arcadetest.Fingerprint("desktop") + " Zoë")
		c.admin("merge --yes " + arcadetest.Fingerprint("laptop") + " Zoë")
		for key, want := range map[string]string{"laptop": "Zoë 2", "desktop": "Zoë 2", "ian": "Ian 0", "lan": "Lan 0", "maria": longName + " 0"} {
			testkit.Want(t, key, c.record(key), want)
		}
		c.wantShutOut("squatter")
		c.player("maria").Terminal("").WaitFor("Play Pig")
		testkit.Contains(t, c.player("ian").Run("player Lan --json").Stdout, `"name":"Lan"`)
		testkit.Contains(t, c.player("ian").Run("chat anything at all").Stdout, "anything at all")
		for _, command := range []string{"name Other", "link", "delete-me --yes", "unlink " + arcadetest.Fingerprint("desktop")} {
			testkit.Contains(t, c.player("laptop").Run(command).Stderr, "roster")
		}
		var link struct{ Code string }
		c.teacher().JSON("link --json", &link)
		testkit.Contains(t, c.player("ian").Run("link --yes "+link.Code).Stderr, "roster")

		// A lost key is replaced, a file goes bad, a key is copied, and somebody leaves.
		c.playAsBot("lan")
		seated := c.player("lan").Stream("pig --json")
		seated.Decision()
		c.handIn("Zoe\u0308.keys", publicKeys("new"))
		c.handIn("Ian.pub", "oops")
		c.handIn("Bob.pub", publicKeys("bob", "maria"))
		c.remove("Lan.PUB.txt")
		c.remove("Stray.pub")
		c.reload()
		testkit.Contains(t, seated.Wait().Stderr, "invited keys only")
		c.wantShutOut("laptop")
		for key, want := range map[string]string{"new": "Zoë 2", "ian": "Ian 0", "bob": "Bob 0", "maria": longName + " 0"} {
			testkit.Want(t, key, c.record(key), want)
		}
		testkit.Contains(t, strings.Join(c.sheet("players", 0, 1, 7), "\n"), "name|played|roster\n", "Lan|1|former", "Zoë|2|listed", "Ian|0|listed", "|1|\n")
		testkit.Equal(t, c.admin("players Stray --json"), "{\"players\":[]}\n")

		// Keys that have been in no file for one reload change places, and results do not.
		c.handIn("Lan.pub", publicKeys("spare"))
		c.handIn("Zoe\u0308.keys", publicKeys("other spare"))
		c.reload()
		c.handIn("Lan.pub", publicKeys("new"))
		c.handIn("Zoe\u0308.keys", publicKeys("lan"))
		c.reload()
		testkit.Equal(t, []string{c.record("new"), c.record("lan")}, []string{"Lan 1", "Zoë 2"})

		c.start("--public")
		testkit.Equal(t, c.player("lan").Run("name Free").Exit, 0)
	})
}

// The two spellings are equal when folded, and differ in lower case.
func TestRespellingAFileKeepsItsPlayer(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.handIn("ΝΙΚΟΣ.pub", publicKeys("nikos"))
		c.start("--roster", c.roster)
		c.playAsBot("nikos")
		c.remove("ΝΙΚΟΣ.pub")
		c.handIn("Νικος.pub", publicKeys("nikos"))
		c.reload()
		testkit.Equal(t, c.record("nikos"), "Νικος 1")

		c.handIn("ΝΙΚΟΣ.pub", publicKeys("other"))
		c.reload()
		testkit.Equal(t, []string{c.record("nikos"), c.record("other")}, []string{"Νικος 1", "ΝΙΚΟΣ 0"})
	})
}

func TestARosterLiftsNoBan(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, c *class) {
		c.handIn("Ann.pub", publicKeys("ann"))
		c.handIn("Rude.pub", publicKeys("rude"))
		c.start("--roster", c.roster)
		c.admin("ban Rude")
		c.remove("Rude.pub")
		c.handIn("Ann.pub", publicKeys("ann", "rude"))
		c.reload()
		c.last().WaitFor("Rude is banned")
		c.wantShutOut("rude")
		c.admin("unban Rude")
		c.reload()
		testkit.Equal(t, c.record("rude"), "Ann 0")
	})
}

func TestCheckNamesEveryFaultAndTouchesNothing(t *testing.T) {
	c := &class{t: t, roster: t.TempDir()}
	data := filepath.Join(t.TempDir(), "data")
	c.handIn("Ann.pub", publicKeys("ann"))
	c.handIn("ann.keys", publicKeys("ann", "phone"))
	c.handIn(".DS_Store", "\x00\x00")
	c.handIn("notes.docx", "")
	got := arcade.Run(t, "", "serve", "--check", "--roster", c.roster, "--data", data)
	testkit.Equal(t, got.Exit, 0)
	testkit.Contains(t, got.Stdout, "private", "Ann, 2 keys", `Skipped:  "notes.docx"`)
	testkit.Equal(t, testkit.Must(filepath.Glob(data)), nil)

	c.handIn("Bob.pub", publicKeys("phone"))
	c.handIn("Cat.keys", "")
	c.handIn("Dan.pub", "-----BEGIN OPENSSH PRIVATE KEY-----")
	c.handIn("=1+1.pub", publicKeys("eve"))
	c.handIn("id_ed25519.pub", publicKeys("fay"))
	got = arcade.Run(t, "", "serve", "--check", "--roster", c.roster)
	testkit.Equal(t, got.Exit, 1)
	testkit.Contains(t, got.Stdout, "Ann, 1 key\n", `"Bob.pub" and "ann.keys" have the same key`, `"Cat.keys": it holds no keys`,
		`"Dan.pub": line 1: this is a private key`, `"=1+1.pub": a name starts`, `"id_ed25519.pub": it still has`)
}
