package command

import (
	"bytes"
	"encoding/json"

	"golang.org/x/time/rate"
)

// export writes one JSON object, a match at a time, with or without --json.
func (c *call) export() error {
	export, err := c.Visit.Export()
	if err != nil {
		return err
	}
	head, err := json.Marshal(export)
	if err != nil {
		return err
	}
	c.Print(string(bytes.TrimSuffix(head, []byte("}"))) + `,"matches":[`)
	// An export that fails is left unclosed, so that it cannot pass for a whole one.
	defer c.Say("")
	pace, separator := rate.NewLimiter(exportedPerSecond, exportBurst), ""
	for match, err := range export.Matches {
		if err != nil {
			return err
		}
		text, err := json.Marshal(match)
		if err != nil {
			return err
		}
		c.Print(separator + string(text))
		separator = ","
		if err := c.Flush(); err != nil {
			return err
		}
		if err := c.awaitTurn(pace, linesPerExported); err != nil {
			return err
		}
	}
	c.Print("]}")
	return nil
}
