// Package hall has only the names that the exported API mentions.
package hall

type Hall struct{ _ func() }
type Handle struct{ _ func() }
type Review struct{ _ func() }
type Visit struct{ _ func() }
