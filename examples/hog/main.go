// Command hog serves the arcade with one more game, Hog.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"

	"arcade.example/arcade"
	"arcade.example/arcade/engine/games"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:2222", "address to serve SSH on")
	data := flag.String("data", "data", "folder for the host key and the database")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	catalog, err := games.With(Game{})
	if err != nil {
		log.Fatal(err)
	}
	a, err := arcade.Open(ctx, arcade.Config{Games: catalog, Listen: *listen, Data: *data})
	if err != nil {
		log.Fatal(err)
	}
	log.Println("The arcade is open on", a.Addr())
	if err := a.Serve(ctx); err != nil {
		log.Fatal(err)
	}
}
