package keyfile

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// The keys in testdata, as ssh-keygen -l prints them.
const (
	edKey  = "SHA256:p8C790T3QS+aRpl8HGLxvdH+LCuNkMaoD4YaffI7HJE"
	rsaKey = "SHA256:HQNldz2VjfvvUKTMwq7DFhgS8UyGzKFqGsjODke4G94"
)

func fixture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func keyLines(t *testing.T) (ed, rsa string) {
	t.Helper()
	ed, rsa, _ = strings.Cut(strings.TrimSpace(fixture(t, "ok-clean")), "\n")
	return ed, rsa
}

func save(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEverySavedFormGivesBothKeys(t *testing.T) {
	ed, rsa := keyLines(t)
	blocks := fixture(t, "ok-rfc4716")
	bigEndian, err := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(strings.ReplaceAll(blocks, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	forms := map[string]string{
		"CR, no last ending":   ed + "\r" + rsa,
		"joined, each a BOM":   "\ufeff" + ed + "\n\ufeff" + rsa,
		"no-break spaces":      strings.ReplaceAll(ed, " ", "\u00a0") + "\n" + rsa,
		"Latin-1 comment":      ed + " Zo\xeb\n" + rsa,
		"restrict, repeated":   `restrict,pty,permitopen="a:1" ` + ed + "\n" + rsa + "\n" + rsa,
		"blocks in UTF-16BE":   bigEndian,
		"continued header":     strings.ReplaceAll(blocks, `"key"`, "\"a long \\\ncomment\""),
		"a line, then a block": ed + "\n" + blocks[strings.LastIndex(blocks, beginBlock):],
	}
	for _, name := range []string{"clean", "comments", "crlf", "harmless-options", "rfc4716", "utf16le", "utf8-bom"} {
		forms[name] = fixture(t, "ok-"+name)
	}
	for name, text := range forms {
		keys, err := read(save(t, filepath.Join(t.TempDir(), "keys"), text))
		if err != nil || !maps.Equal(keys, keySet{edKey: true, rsaKey: true}) {
			t.Errorf("%s: %v, %v", name, keys, err)
		}
	}
}

func TestABrokenListNamesFileLineAndCause(t *testing.T) {
	ed, rsa := keyLines(t)
	blocks := fixture(t, "ok-rfc4716")
	for _, c := range []struct{ text, want string }{
		{"", "it holds no keys"},
		{fixture(t, "bad-no-keys"), "it holds no keys"},
		{fixture(t, "bad-truncated"), "line 2: not a whole public key"},
		{fixture(t, "bad-unenforced-option"), `line 1: the arcade cannot enforce the option "from"`},
		{`no-pty,expiry-time="20200101" ` + ed, `line 1: the arcade cannot enforce the option "expiry-time"`},
		{`command="true" ` + ed, `line 1: the arcade cannot enforce the option "command"`},
		{"cert-authority " + ed, `line 1: the arcade cannot enforce the option "cert-authority"`},
		{"@revoked " + ed, `line 1: the arcade cannot enforce the option "@revoked"`},
		{ed + rsa, "line 1: two keys are on one line"},
		{ed + "\njunk\n" + rsa, "line 2: not a whole public key"},
		{"256 " + edKey + " (ED25519)", "line 1: this is a fingerprint"},
		{"-----BEGIN OPENSSH " + "PRIVATE KEY-----\n", "line 1: this is a private key"},
		{"PuTTY-User-Key-File-3: ssh-ed25519\n", "line 1: this is a private key"},
		{"-----BEGIN PUBLIC KEY-----\n", "line 1: this is PEM"},
		{blocks[:len(blocks)-60], "line 5: this key is cut short"},
		{strings.Replace(blocks, endBlock, "", 1), "line 1: not a whole public key"},
	} {
		path := save(t, filepath.Join(t.TempDir(), "keys"), c.text)
		if _, err := Open(Policy{AllowKeys: path}); err == nil || !strings.Contains(err.Error(), path+": "+c.want) {
			t.Errorf("%.40q: %v; want %s", c.text, err, c.want)
		}
	}
}

func TestWhoGetsIn(t *testing.T) {
	ed, rsa := keyLines(t)
	admins, allow := save(t, filepath.Join(t.TempDir(), "a"), ed), save(t, filepath.Join(t.TempDir(), "b"), rsa)
	private := Policy{AdminKeys: admins, AllowKeys: allow, Guests: true}
	for _, c := range []struct {
		policy         Policy
		key            string
		allowed, admin bool
	}{
		{Policy{Guests: true}, "", true, false},
		{Policy{}, "", false, false},
		{Policy{}, edKey, true, false},
		{Policy{AdminKeys: admins}, edKey, true, true},
		{Policy{AdminKeys: admins}, rsaKey, true, false},
		{private, edKey, true, true},
		{private, rsaKey, true, false},
		{private, "SHA256:stranger", false, false},
		{private, "", false, false},
	} {
		access, err := Open(c.policy)
		if err != nil {
			t.Fatal(err)
		}
		if allowed, admin := access.Check(c.key); allowed != c.allowed || admin != c.admin {
			t.Errorf("%+v: allowed %t, admin %t", c, allowed, admin)
		}
	}
}

func TestReloadKeepsOnlyTheBrokenList(t *testing.T) {
	ed, rsa := keyLines(t)
	admins, allow := save(t, filepath.Join(t.TempDir(), "a"), ed), save(t, filepath.Join(t.TempDir(), "b"), ed)
	access, err := Open(Policy{AdminKeys: admins, AllowKeys: allow})
	if err != nil {
		t.Fatal(err)
	}
	save(t, admins, rsa)
	save(t, allow, "")
	if failures := access.Reload(); len(failures) != 1 {
		t.Errorf("failures: %v", failures)
	}
	if allowed, admin := access.Check(edKey); !allowed || admin {
		t.Errorf("the former admin: allowed %t, admin %t", allowed, admin)
	}
	if allowed, _ := access.Check("SHA256:stranger"); allowed {
		t.Error("an emptied list let a stranger in")
	}
}
