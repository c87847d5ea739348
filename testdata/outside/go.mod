module outside.example/promise

go 1.26.8

require arcade.example/arcade v0.0.0

replace arcade.example/arcade => ../..
