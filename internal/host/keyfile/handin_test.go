package keyfile

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func rosterOf(t *testing.T, files map[string]string) (dir string, access *Access) {
	dir = t.TempDir()
	for file, text := range files {
		path := filepath.Join(dir, file)
		testkit.Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		save(t, path, text)
	}
	return dir, testkit.Must(Open(Policy{Roster: dir}, slog.New(slog.DiscardHandler)))
}

func TestWhatStudentsHandIn(t *testing.T) {
	ed, rsa := keyLines(t)
	const (
		moodle  = "Ann Lee_12345_assignsubmission_file_"
		private = "-----BEGIN OPENSSH PRIVATE KEY-----"
		binary  = "PK\x03\x04\x00\x00\x00\xff\xfe"
	)
	type files = map[string]string
	for _, c := range []struct {
		files          files
		members, fault string
	}{
		{files{"Ann Lee/id_ed25519.pub": ed, "Bob/id_rsa (1).pub": rsa}, "Ann Lee 1, Bob 1", ""},
		{files{moodle + "/id_ed25519.pub": ed, moodle + "/._id_ed25519.pub": binary, "__MACOSX/" + moodle + "/._key": binary, ".DS_Store": binary}, "Ann Lee 1", ""},
		{files{moodle + "id_ed25519.pub": ed, "Ann Lee_12345_assignsubmission_onlinetext/onlinetext.html": "<p>Hi"}, "Ann Lee 1", ""},
		{files{"Ann/Submission attachment(s)/key": ed, "Ann/timestamp.txt": "2026", "Ann/essay.docx": binary, "Ann/id_rsa": private, "ann.pub": rsa}, "Ann 2", ""},
		{files{"Gus.txt": ed, "J.R. Smith": rsa, "README.txt": "One file for each student."}, "Gus 1, J.R. Smith 1", ""},
		{files{"Alicia.Keys.pub": ed, "Keyes.pub.txt": rsa}, "Alicia.Keys 1, Keyes 1", ""},
		{files{"Hal.docx": ed, "Ida.md": rsa, "LICENSE": "Free"}, "Hal 1, Ida 1", ""},

		{files{"Cy": ""}, "", "no keys"},
		{files{"Xi": "I couldn't make a key"}, "", "move it out"},
		{files{"Yan.md": "sorry"}, "", "move it out"},
		{files{"submission (2).txt": ed}, "", "name it for its player"},
		{files{"Gus.rtf": `{\rtf1\ansi` + "\n" + `\f0 ` + ed + "}"}, "", "RTF or HTML"},
		{files{"Gus.pub": "<html>\n<p>" + ed + "</p>"}, "Gus 0", "RTF or HTML"},
		{files{"id_ed25519 (1).pub": ed}, "", "ssh-keygen"},
		{files{"id_ed25519 - Copy.pub": ed}, "", "ssh-keygen"},
		{files{"Copy of id_rsa.txt": ed}, "", "ssh-keygen"},
		{files{"public key 2.txt": ed}, "", "ssh-keygen"},
		{files{"keys/Ann.pub": ed, "keys/Bob.pub": rsa}, "", "ssh-keygen"},
		{files{"Ann.pub.bak": ed}, "", "spare copy"},
		{files{"Gus.txt": private}, "", "private key"},
		{files{"Gus.txt": ed[:40]}, "", "not a whole public key"},
		{files{"Gus.txt": ""}, "", "no keys"},
		{files{"Gus.txt": "Not Found"}, "", "move it out"},
		{files{"Gus.docx": binary}, "", "move it out"},
		{files{"Gus/id_ed25519": private}, "Gus 0", "no public key"},
		{files{"Gus/.DS_Store": binary}, "Gus 0", "no public key"},
		{files{"Gus/key.pub": "oops"}, "Gus 0", "not a whole public key"},
		{files{moodle + "note.txt": "Sorry, tomorrow"}, "Ann Lee 0", "no public key"},
		{files{moodle + "/a.pub": ed, "Ann Lee_678_assignsubmission_file_/a.pub": rsa}, "Ann Lee 0", "different students"},
		{files{"Class 2B/Ann/a.pub": ed, "Class 2B/Bob/a.pub": rsa}, "Class 2B 0", "several folders"},
		{files{"Class 2B/Ann.pub": ed, "Class 2B/Bob.pub": rsa, "Class 2B/Cat.txt": ed, "Class 2B/Dan.pub": rsa}, "Class 2B 0", "3 key files"},
		{files{"Ann/a.pub": ed, "Bob/a.pub": ed}, "Ann 0, Bob 0", "the same key"},
	} {
		_, access := rosterOf(t, c.files)
		roster := access.Roster()
		var members []string
		for _, member := range roster.Members {
			members = append(members, fmt.Sprint(member.Name, " ", len(member.Keys)))
		}
		testkit.Want(t, "members", strings.Join(members, ", "), c.members)
		if len(roster.Faults) != min(len(c.fault), 1) || !strings.Contains(strings.Join(roster.Faults, ""), c.fault) {
			t.Errorf("%q has the faults %q, and wants %q", c.files, roster.Faults, c.fault)
		}
	}
}

func TestAFolderThatGoesBadKeepsItsEarlierKeys(t *testing.T) {
	ed, _ := keyLines(t)
	dir, access := rosterOf(t, map[string]string{"Ann/key": ed})
	testkit.Check(t, os.Symlink(".", filepath.Join(dir, "Ann", "loop")))
	access.Reload()
	testkit.Contains(t, strings.Join(access.Roster().Faults, ""), `"Ann"`, "earlier keys")
	testkit.Equal(t, access.Roster().Members[0].Keys, []string{edKey})
}
