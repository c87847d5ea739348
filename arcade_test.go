package arcade_test

import (
	"net"
	"path/filepath"
	"strings"
	"testing"

	"arcade.example/arcade"
	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

const anyPort = "127.0.0.1:0"

func TestAnArcadeServesItsConfigUntilItIsClosed(t *testing.T) {
	t.Setenv("ARCADE_MAX_SESSIONS", "not read")
	a := testkit.Must(arcade.Open(t.Context(), arcade.Config{
		Games: testkit.Must(games.With(boar{})), Listen: anyPort, Data: filepath.Join(t.TempDir(), "new"),
		Name: "The Sty", PublicAddress: "example.org:23",
		Access: func(fingerprint string) (allowed, admin bool) { return fingerprint != "", false },
	}))
	served := make(chan error)
	go func() { served <- a.Serve(t.Context()) }()

	_, err := arcadetest.TryDial(t, a.Addr().String())
	testkit.ErrorContains(t, err, "needs an SSH key")
	ann := arcadetest.Dial(t, a.Addr().String(), arcadetest.Key("ann"))
	ann.Stream("host pig").Expect("ssh -t example.org -p 23")
	screen := ann.Terminal("")
	screen.WaitUntil("the name", func(text string) bool { return strings.Contains(strings.ToLower(text), "the sty") })

	testkit.Check(t, a.Close(), <-served)
	testkit.Contains(t, screen.Wait().Stderr, "shutting down")
}

// impostor has the name of a command.
type impostor struct{ boar }

func (i impostor) Info() engine.Info {
	info := i.boar.Info()
	info.Name = "history"
	return info
}

func TestOpenNamesWhatIsWrong(t *testing.T) {
	busy := arcade.Config{Listen: anyPort, Data: t.TempDir()}
	first := testkit.Must(arcade.Open(t.Context(), busy))
	defer func() { testkit.Check(t, first.Close()) }()
	for want, config := range map[string]arcade.Config{
		"--name":                              {Listen: anyPort, Data: t.TempDir(), Name: "\x1b[2J"},
		"--database":                          {Listen: anyPort, Data: t.TempDir(), Database: "mysql://127.0.0.1"},
		"listen":                              {Listen: first.Addr().String(), Data: t.TempDir()},
		`"history" has the name of a command`: {Listen: anyPort, Data: t.TempDir(), Games: testkit.Must(games.With(impostor{}))},
		busy.Data:                             busy,
	} {
		testkit.ErrorContains(t, testkit.ErrorOf(arcade.Open(t.Context(), config)), want)
	}
}

func TestCloseWithoutServeFreesThePortAndTheData(t *testing.T) {
	config := arcade.Config{Listen: anyPort, Data: t.TempDir()}
	first := testkit.Must(arcade.Open(t.Context(), config))
	testkit.Check(t, first.Close(), first.Close())
	testkit.Check(t, testkit.Must(net.Listen("tcp", first.Addr().String())).Close())
	testkit.Check(t, testkit.Must(arcade.Open(t.Context(), config)).Close())
}

func TestOnlyAProgramWithItsOwnAccessOpensAPrivateArcade(t *testing.T) {
	unlisted := arcade.Config{Listen: anyPort, Data: t.TempDir()}
	own := unlisted
	own.Access = func(string) (allowed, admin bool) { return false, false }
	testkit.Check(t, testkit.Must(arcade.Open(t.Context(), own)).Close())
	testkit.Check(t, testkit.Must(arcade.Open(t.Context(), unlisted)).Close())

	database := testkit.Must(db.Open(t.Context(), db.Options{Dir: own.Data}))
	testkit.Check(t, db.SetPrivate(database, true), database.Close())
	testkit.Check(t, testkit.Must(arcade.Open(t.Context(), own)).Close())
	testkit.ErrorContains(t, testkit.ErrorOf(arcade.Open(t.Context(), unlisted)), "has been private", "Config.Access")
}
