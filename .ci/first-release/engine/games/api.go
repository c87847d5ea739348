package games

import (
	"arcade.example/arcade/engine"
)

func All() []engine.Game                   { panic(0) }
func Find(name string) (engine.Game, bool) { panic(0) }
func Solve()                               { panic(0) }
