package arcade_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"arcade.example/arcade"
	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/engine/pig"
)

// boar stands for a game of your own. It is Pig under another name.
type boar struct{ pig.Game }

func (b boar) Info() engine.Info {
	info := b.Game.Info()
	info.Name, info.Title = "boar", "Boar"
	return info
}

func Example() {
	data, err := os.MkdirTemp("", "arcade-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(data)

	catalog, err := games.With(boar{})
	if err != nil {
		log.Fatal(err)
	}
	// A real program would use signal.NotifyContext.
	ctx, stop := context.WithCancel(context.Background())
	a, err := arcade.Open(ctx, arcade.Config{Games: catalog, Listen: "127.0.0.1:0", Data: data})
	if err != nil {
		log.Fatal(err)
	}
	stop()
	fmt.Println("stopped with error:", a.Serve(ctx))
	// Output: stopped with error: <nil>
}
