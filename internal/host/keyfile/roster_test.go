package keyfile

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/text/names"
)

func TestAFileThatGoesBadKeepsOnlyItsOwnKeys(t *testing.T) {
	ed, rsa := keyLines(t)
	dir := t.TempDir()
	laptop := save(t, filepath.Join(dir, "Ann.pub"), ed)
	stolen := save(t, filepath.Join(dir, "Ann.keys"), rsa)
	access := testkit.Must(Open(Policy{Roster: dir}, slog.New(slog.DiscardHandler)))
	save(t, laptop, "oops")
	testkit.Check(t, os.Remove(stolen))
	for range 2 {
		access.Reload()
		testkit.Equal(t, access.Roster().Members[0].Keys, []string{edKey})
		testkit.Want(t, "the removed file's key is listed", access.Roster().Lists(rsaKey), false)
	}
}

func FuzzRosterFileName(f *testing.F) {
	for _, file := range []string{"Ann.pub", "Lee, Ann (2B).KEYS.txt", "Zoe\u0308.keys", "=1+1.pub", "\x1b[2J.pub", "\u202e.docx", "id_rsa.pub", "\xff.pub", "ﷺ.pub"} {
		f.Add(file)
	}
	unsafe := func(r rune) bool { return !unicode.IsPrint(r) && !unicode.Is(unicode.Join_Control, r) }
	f.Fuzz(func(t *testing.T, file string) {
		h, err := describe(file, false)
		if told := fmt.Sprint(h.name, err); strings.ContainsFunc(told, unsafe) {
			t.Errorf("%q is not plain text", told)
		}
		if err != nil {
			return
		}
		name := h.name
		if again, _ := names.Real(name); again != name {
			t.Errorf("%q names %q, and that %q", file, name, again)
		}
		// Twins and retired players are stored under keys with a space.
		if key := names.Key(name); key == "" || strings.Contains(key, " ") {
			t.Errorf("%q has the key %q", name, key)
		}
	})
}
