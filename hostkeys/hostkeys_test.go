package hostkeys_test

import (
	"bytes"
	"encoding/pem"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"

	"arcade.example/arcade/hostkeys"
)

func fingerprint(t *testing.T, dir string) string {
	t.Helper()
	signer, err := hostkeys.Load(dir)
	if err != nil {
		t.Error(err)
		return ""
	}
	return ssh.FingerprintSHA256(signer.PublicKey())
}

func keyFile(t *testing.T) []byte {
	t.Helper()
	dir := t.TempDir()
	fingerprint(t, dir)
	file, _, err := hostkeys.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestServersThatStartTogetherShareOnePrivateKey(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	seen := make([]string, 8)
	var starts sync.WaitGroup
	for i := range seen {
		starts.Go(func() { seen[i] = fingerprint(t, dir) })
	}
	starts.Wait()
	seen = slices.Compact(append(seen, fingerprint(t, dir)))
	if len(seen) != 1 {
		t.Errorf("several keys: %v", seen)
	}
	if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
		t.Errorf("folder holds %v, %v", files, err)
	}
	for path, want := range map[string]os.FileMode{dir: 0o700, filepath.Join(dir, hostkeys.FileName): 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v; want mode %v", path, info, err, want)
		}
	}
}

func TestADamagedKeyIsAnErrorAndIsLeftAlone(t *testing.T) {
	good := keyFile(t)
	block, _ := pem.Decode(good)
	block.Bytes[170] ^= 1 // inside the private seed
	for name, damaged := range map[string][]byte{
		"empty": {}, "text": []byte("hello\n"), "cut short": good[:len(good)/2], "flipped bit": pem.EncodeToMemory(block),
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, hostkeys.FileName)
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := hostkeys.Load(dir); err == nil || !strings.Contains(err.Error(), path+" is damaged") {
			t.Errorf("%s: %v", name, err)
		}
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(after, damaged) {
			t.Errorf("%s: the file was changed (%v)", name, err)
		}
	}
}

func TestReplaceTakesOnlyAKey(t *testing.T) {
	dir, other := t.TempDir(), keyFile(t)
	before := fingerprint(t, dir)
	if err := hostkeys.Replace(dir, []byte("junk")); err == nil || fingerprint(t, dir) != before {
		t.Errorf("junk replaced the key: %v", err)
	}
	if err := hostkeys.Replace(dir, other); err != nil {
		t.Fatal(err)
	}
	if file, _, err := hostkeys.Read(dir); err != nil || !bytes.Equal(file, other) {
		t.Errorf("the key was not replaced: %v", err)
	}
}
