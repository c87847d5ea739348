package keyfile

import (
	"crypto/rsa"
	"encoding/base64"
	"log/slog"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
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
	bigEndian, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(blocks, "\n", "\r\n"))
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
		found, err := read(save(t, filepath.Join(t.TempDir(), "keys"), text))
		if err != nil || !maps.Equal(found.keys, keySet{edKey: true, rsaKey: true}) {
			t.Errorf("%s: %v, %v", name, found, err)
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
		{"sk-ssh-ed25519-cert-v01@openssh.com AAAA", "line 1: not a whole public key"},
		{ed + strings.Repeat(" a", 64<<10), "line 1: it is longer than the limit"},
		{ed + strings.Repeat("\n", 1_000_001), "it has more than the limit of 1000000 lines"},
		{ed + "\r\n\x1a", "line 2 has a ctrl+z"},
		{ed + "\ns\x00s\x00h\x00", "line 2 has zero bytes"},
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
		if _, err := Open(Policy{AllowKeys: path}, slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), path+": "+c.want) {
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
		access, err := Open(c.policy, slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		if allowed, admin := access.Check(c.key); allowed != c.allowed || admin != c.admin {
			t.Errorf("%+v: allowed %t, admin %t", c, allowed, admin)
		}
	}
}

func open(t *testing.T, policy Policy) (*Access, *strings.Builder) {
	t.Helper()
	var log strings.Builder
	access, err := Open(policy, slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	return access, &log
}

func TestReloadKeepsOnlyTheBrokenList(t *testing.T) {
	ed, rsa := keyLines(t)
	admins, allow := save(t, filepath.Join(t.TempDir(), "a"), ed), save(t, filepath.Join(t.TempDir(), "b"), ed)
	access, log := open(t, Policy{AdminKeys: admins, AllowKeys: allow})
	save(t, admins, rsa)
	save(t, allow, ed[:40])
	access.Reload()
	if allowed, admin := access.Check(edKey); !allowed || admin || strings.Count(log.String(), "keeping the previous") != 1 {
		t.Errorf("the former admin: allowed %t, admin %t; log: %s", allowed, admin, log)
	}
}

func TestAnEmptiedListAdmitsNobody(t *testing.T) {
	ed, _ := keyLines(t)
	for _, emptied := range []string{"", "\n", "# " + ed, "ssh-dss AAAAB3NzaC1kc3M="} {
		path := save(t, filepath.Join(t.TempDir(), "keys"), ed)
		access, log := open(t, Policy{AdminKeys: path, AllowKeys: path, Guests: true})
		save(t, path, emptied)
		access.Reload()
		for _, key := range []string{edKey, "SHA256:stranger", ""} {
			if allowed, admin := access.Check(key); allowed || admin || !strings.Contains(log.String(), "level=WARN") {
				t.Errorf("%q, key %q: allowed %t, admin %t; log: %s", emptied, key, allowed, admin, log)
			}
		}
	}
}

func TestAKeyThatCannotSignInIsLeftOutWithAWarning(t *testing.T) {
	ed, _ := keyLines(t)
	short, err := ssh.NewPublicKey(&rsa.PublicKey{N: new(big.Int).Lsh(big.NewInt(1), 1023), E: 65537})
	if err != nil {
		t.Fatal(err)
	}
	blob := func(keyType string) string {
		return base64.StdEncoding.EncodeToString(ssh.Marshal(struct{ Type, Key string }{keyType, "key"}))
	}
	for entry, want := range map[string]string{
		string(ssh.MarshalAuthorizedKey(short)):                 "line 2: the RSA key " + Fingerprint(short) + " has 1024 bits",
		"ssh-ed448 " + blob("ssh-ed448") + " ann@home":          `line 2: the arcade does not accept keys of type "ssh-ed448"`,
		"restrict ssh-dss " + blob("ssh-dss"):                   `line 2: the arcade does not accept keys of type "ssh-dss"`,
		beginBlock + "\n" + blob("ssh-ed448") + "\n" + endBlock: `line 2: the arcade does not accept keys of type "ssh-ed448"`,
		strings.Repeat("ssh-dss "+blob("ssh-dss")+"\n", 25):     "5 more keys cannot sign in",
	} {
		path := save(t, filepath.Join(t.TempDir(), "keys"), "# ours\n"+entry+"\n"+ed)
		access, log := open(t, Policy{AllowKeys: path})
		_, count := access.Count()
		if allowed, _ := access.Check(edKey); !allowed || count != 1 || !strings.Contains(strings.ReplaceAll(log.String(), `\"`, `"`), path+": "+want) {
			t.Errorf("allowed %t, %d keys; log: %s; want %s", allowed, count, log, want)
		}
	}
}
