package server_test

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/admin"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/server"
)

func hostKeys() []gossh.Signer { return []gossh.Signer{arcadetest.Key("host key")} }

func TestEachKindOfKeyIsTheSamePlayerAfterARestart(t *testing.T) {
	rsaKey, err := rsa.GenerateKey(rand.Reader, 2048)
	testkit.Check(t, err)
	rsaSigner, err := gossh.NewSignerFromKey(rsaKey)
	testkit.Check(t, err)
	ecKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testkit.Check(t, err)
	ecSigner, err := gossh.NewSignerFromKey(ecKey)
	testkit.Check(t, err)
	keys := map[string]gossh.Signer{"Edda": arcadetest.Key("ann"), "Ron": rsaSigner, "Cora": ecSigner}

	options := arcadetest.Options{Dir: t.TempDir()}
	a := arcadetest.Start(t, options)
	for name, key := range keys {
		wantEnd(t, arcadetest.Dial(t, a.Addr, key).Run("name "+name), 0, "")
	}
	a.Stop()
	a = arcadetest.Start(t, options)
	for name, key := range keys {
		want := profile{Name: name, Fingerprint: gossh.FingerprintSHA256(key.PublicKey())}
		if got := me(arcadetest.Dial(t, a.Addr, key)); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAWeakRSAKeyIsPassedOver(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	testkit.Check(t, err)
	weak, err := gossh.NewSignerFromKey(key)
	testkit.Check(t, err)
	if got := me(arcadetest.Dial(t, ordinary(t).Addr, weak, arcadetest.Key("ann"))); got.Fingerprint != arcadetest.Fingerprint("ann") {
		t.Errorf("signed in as %+v", got)
	}
}

func TestWithoutAKeyOneIsAGuestAndTheLoginNameStaysPrivate(t *testing.T) {
	if got := me(ordinary(t).Guest()); !got.Guest || got.Fingerprint != "" || strings.Contains(got.Name, "local-login") {
		t.Errorf("got %+v", got)
	}
}

func TestACertificateIsTheKeyInsideIt(t *testing.T) {
	key := arcadetest.Key("ann")
	cert := &gossh.Certificate{Key: key.PublicKey(), CertType: gossh.UserCert, ValidPrincipals: []string{"admin"}, ValidBefore: gossh.CertTimeInfinity}
	testkit.Check(t, cert.SignCert(rand.Reader, arcadetest.Key("admin")))
	signer, err := gossh.NewCertSigner(cert, key)
	testkit.Check(t, err)
	client := arcadetest.Dial(t, ordinary(t).Addr, signer)
	if got := me(client); got.Fingerprint != arcadetest.Fingerprint("ann") {
		t.Errorf("signed in as %+v", got)
	}
	wantEnd(t, client.Run("admin players"), 1, "")
}

// offered is a key that cannot sign, like an agent whose token is not there.
type offered struct{ key gossh.PublicKey }

func (o offered) PublicKey() gossh.PublicKey { return o.key }

func (offered) Sign(io.Reader, []byte) (*gossh.Signature, error) { return nil, errors.New("no token") }

func TestAKeyThatWasOfferedButNeverSignedIsNobody(t *testing.T) {
	client := arcadetest.Dial(t, ordinary(t).Addr, offered{arcadetest.Key("admin").PublicKey()})
	if got := me(client); !got.Guest {
		t.Errorf("signed in as %+v", got)
	}
	wantEnd(t, client.Run("admin players"), 1, "")
}

func TestPasswordsAndOldAlgorithmsAreRefused(t *testing.T) {
	a := ordinary(t)
	for name, c := range map[string]gossh.ClientConfig{
		"unable to authenticate": {Auth: []gossh.AuthMethod{gossh.Password("secret")}},
		"for key exchange":       {Config: gossh.Config{KeyExchanges: []string{gossh.InsecureKeyExchangeDH14SHA1}}},
		"server cipher":          {Config: gossh.Config{Ciphers: []string{gossh.InsecureCipherAES128CBC}}},
		"server MAC":             {Config: gossh.Config{Ciphers: []string{gossh.CipherAES128CTR}, MACs: []string{gossh.HMACSHA1}}},
	} {
		c.HostKeyCallback = gossh.FixedHostKey(hostKeys()[0].PublicKey())
		_, err := gossh.Dial("tcp", a.Addr, &c)
		testkit.ErrorContains(t, err, name)
	}
}

func TestALibraryWithOnlyOlderSoundAlgorithmsGetsIn(t *testing.T) {
	a := ordinary(t)
	for _, exchange := range []string{gossh.KeyExchangeECDHP256, gossh.KeyExchangeECDHP384, gossh.KeyExchangeECDHP521} {
		client, err := gossh.Dial("tcp", a.Addr, &gossh.ClientConfig{
			Config:          gossh.Config{KeyExchanges: []string{exchange}, Ciphers: []string{gossh.CipherAES128CTR}, MACs: []string{gossh.HMACSHA256}},
			Auth:            []gossh.AuthMethod{gossh.PublicKeys(arcadetest.Key("ann"))},
			HostKeyCallback: gossh.FixedHostKey(hostKeys()[0].PublicKey()),
		})
		testkit.Check(t, err)
		testkit.Check(t, client.Close())
	}
}

func TestOnlyJSchIsOfferedAnECDSAHostKey(t *testing.T) {
	a := ordinary(t)
	hostKey := func(version string) (seen gossh.PublicKey) {
		client, err := gossh.Dial("tcp", a.Addr, &gossh.ClientConfig{
			ClientVersion:     version,
			HostKeyAlgorithms: []string{gossh.KeyAlgoECDSA256, gossh.KeyAlgoED25519},
			Auth:              []gossh.AuthMethod{gossh.PublicKeys(arcadetest.Key("ann"))},
			HostKeyCallback:   func(_ string, _ net.Addr, key gossh.PublicKey) error { seen = key; return nil },
		})
		testkit.Check(t, err)
		testkit.Check(t, client.Close())
		return seen
	}
	if got := hostKey("SSH-2.0-Go").Type(); got != gossh.KeyAlgoED25519 {
		t.Errorf("Go was shown %s", got)
	}
	// Clients remember this key, so no release may derive it differently.
	const want = "SHA256:1n3L/HPLJwSJG8V8A3C5HeEOLATIBeexqwOTWHWUo2U"
	if got := hostKey("SSH-2.0-JSCH-0.1.54"); got.Type() != gossh.KeyAlgoECDSA256 || gossh.FingerprintSHA256(got) != want {
		t.Errorf("JSch was shown %s %s", got.Type(), gossh.FingerprintSHA256(got))
	}
}

// unknownKey is a public key of a type that the server has never heard of.
type unknownKey struct{ gossh.PublicKey }

func (unknownKey) Type() string { return "ssh-ed448" }

func TestARefusedKeyIsExplainedToItsHolderAndLogged(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	testkit.Check(t, err)
	weak, err := gossh.NewSignerFromKey(key)
	testkit.Check(t, err)
	weakLine := "keys=" + gossh.FingerprintSHA256(weak.PublicKey())
	stranger, strangerLine := arcadetest.Key("stranger"), "keys="+arcadetest.Fingerprint("stranger")
	for name, c := range map[string]struct {
		key           gossh.Signer
		public, batch bool
		told, logged  string
	}{
		"weak":                 {key: weak, told: "has 1024 bits", logged: weakLine},
		"weak, in batch mode":  {key: weak, batch: true, told: "has 1024 bits", logged: weakLine},
		"weak, now a guest":    {key: weak, public: true, told: "has 1024 bits", logged: weakLine},
		"of an unknown type":   {key: offered{unknownKey{stranger.PublicKey()}}, told: "does not accept its type", logged: "cause=unusable_key"},
		"unlisted":             {key: stranger, told: "invited keys only", logged: strangerLine},
		"unlisted, batch mode": {key: stranger, batch: true, logged: strangerLine},
	} {
		t.Run(name, func(t *testing.T) {
			a := configured(t, func(config *server.Config) {
				config.Access = func(string) (allowed, admin bool) { return c.public, false }
			})
			var told []string
			config := &gossh.ClientConfig{
				Auth:            []gossh.AuthMethod{gossh.PublicKeys(c.key)},
				HostKeyCallback: gossh.FixedHostKey(hostKeys()[0].PublicKey()),
				BannerCallback:  func(text string) error { told = append(told, text); return nil },
			}
			if !c.batch {
				config.Auth = append(config.Auth, gossh.KeyboardInteractive(func(_, _ string, _ []string, _ []bool) ([]string, error) { return nil, nil }))
			}
			client, err := gossh.Dial("tcp", a.Addr, config)
			if err == nil {
				testkit.Check(t, client.Close())
			}
			if (err == nil) != c.public || len(told) > 1 || !strings.Contains(strings.Join(told, ""), c.told) {
				t.Errorf("got the error %v, and was told %q", err, told)
			}
			testkit.Eventually(t, "the log has "+c.logged, func() bool { return strings.Contains(a.Log(), c.logged) })
		})
	}
}

func TestAPrivateArcade(t *testing.T) {
	var invited atomic.Bool
	invited.Store(true)
	a := configured(t, func(c *server.Config) {
		c.Access = func(fingerprint string) (allowed, admin bool) {
			return fingerprint == arcadetest.Fingerprint("bob") || invited.Load() && fingerprint == arcadetest.Fingerprint("ann"), false
		}
	})
	_, err := arcadetest.TryDial(t, a.Addr)
	testkit.ErrorContains(t, err, "needs an SSH key")
	_, err = arcadetest.TryDial(t, a.Addr, arcadetest.Key("stranger"))
	testkit.ErrorContains(t, err, "invited keys only")

	var agent []gossh.Signer
	for i := range 8 {
		agent = append(agent, arcadetest.Key(fmt.Sprint("other", i)))
	}
	ann := arcadetest.Dial(t, a.Addr, append(agent, arcadetest.Key("ann"))...)
	screen := menu(ann)
	menu(a.Player("bob"))

	invited.Store(false)
	a.Server.Recheck()
	wantEnd(t, screen.Wait(), 1, "invited keys only")
	wantEnd(t, ann.Run("me"), 1, "invited keys only")
	if got := a.Server.Sessions(); got != 1 || !screen.Restored() {
		t.Errorf("%d sessions are left; terminal restored: %v", got, screen.Restored())
	}
}

func TestADemotedAdminLosesTheOpenSession(t *testing.T) {
	var demoted atomic.Bool
	a := configured(t, func(c *server.Config) {
		c.Access = func(string) (allowed, admin bool) { return true, !demoted.Load() }
	})
	wantEnd(t, a.Guest().Run("admin players"), 1, "")
	ann := a.Player("ann")
	screen := menu(ann)
	demoted.Store(true)
	a.Server.Recheck()
	wantEnd(t, screen.Wait(), 1, "no longer an admin's")
	wantEnd(t, ann.Run("admin players"), 1, "")
}

func TestABanEndsTheSessionAndSparesTheNeighbours(t *testing.T) {
	a := ordinary(t)
	ann := a.Player("ann")
	wantEnd(t, ann.Run("name Annie"), 0, "")
	screen := menu(ann)
	admin := enterAsAdmin(t, a)
	testkit.Check(t, admin.Ban("Annie", "spamming", 0))
	wantEnd(t, screen.Wait(), 1, "spamming")
	if !screen.Restored() {
		t.Error("the terminal was not restored")
	}
	wantEnd(t, a.Player("ann").Run("me"), 1, "spamming")
	me(a.Player("bob"))
}

func TestAnAddressBanFollowsTheProxyHeader(t *testing.T) {
	a := configured(t, behindProxy)
	testkit.Check(t, enterAsAdmin(t, a).BanAddress("192.0.2.1", "flooding", 0))
	for _, c := range []struct {
		source, key string
		exit        int
	}{{"192.0.2.1", "ann", 1}, {"192.0.2.2", "ann", 0}, {"192.0.2.1", "admin", 0}} {
		client, err := proxied(t, a, 2, c.source, c.key)
		testkit.Check(t, err)
		wantEnd(t, client.Run("me"), c.exit, "")
	}
}

func enterAsAdmin(t *testing.T, a *arcadetest.Arcade) *admin.Admin {
	t.Helper()
	visit, err := a.Hall.Enter(t.Context(), account.Identity{Fingerprint: arcadetest.Fingerprint("admin"), Admin: true})
	testkit.Check(t, err)
	t.Cleanup(visit.Leave)
	admin, err := visit.Admin()
	testkit.Check(t, err)
	return admin
}

// token is a security key whose button is pressed, or not.
type token struct {
	public  gossh.PublicKey
	private ed25519.PrivateKey
	touched bool
}

func (k token) PublicKey() gossh.PublicKey { return k.public }

func (k token) Sign(_ io.Reader, data []byte) (*gossh.Signature, error) {
	flagsAndCounter := make([]byte, 5)
	if k.touched {
		flagsAndCounter[0] = 1
	}
	application, message := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data)
	blob := ed25519.Sign(k.private, slices.Concat(application[:], flagsAndCounter, message[:]))
	return &gossh.Signature{Format: gossh.KeyAlgoSKED25519, Blob: blob, Rest: flagsAndCounter}, nil
}

func TestOnlyAnAdminsSecurityKeyNeedsATouch(t *testing.T) {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	public, err := gossh.ParsePublicKey(gossh.Marshal(struct{ Type, Key, Application string }{
		gossh.KeyAlgoSKED25519, string(private.Public().(ed25519.PublicKey)), "ssh:",
	}))
	testkit.Check(t, err)
	untouched := token{public: public, private: private}
	cert := &gossh.Certificate{Key: public, CertType: gossh.UserCert, ValidPrincipals: []string{"me"}}
	cert.Extensions = map[string]string{"no-touch-required": ""}
	testkit.Check(t, cert.SignCert(rand.Reader, arcadetest.Key("anyone")))
	excused, err := gossh.NewCertSigner(cert, untouched)
	testkit.Check(t, err)

	var admin atomic.Bool
	a := configured(t, func(c *server.Config) {
		c.Access = func(fingerprint string) (bool, bool) { return fingerprint != "", admin.Load() }
	})
	for i, c := range []struct {
		key       gossh.Signer
		admin, in bool
	}{
		{untouched, false, true}, {excused, false, true},
		{untouched, true, false}, {excused, true, false},
		{token{public, private, true}, true, true},
	} {
		admin.Store(c.admin)
		if _, err := arcadetest.TryDial(t, a.Addr, c.key); (err == nil) != c.in {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}
