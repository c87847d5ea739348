package command

import (
	"encoding/json"
)

// export writes one JSON object, a match at a time, with or without --json.
func (c *call) export() error {
	sections, err := c.Visit.Account.Export()
	if err != nil {
		return err
	}
	head := "{"
	for _, section := range sections {
		value, err := json.Marshal(section.Value)
		if err != nil {
			return err
		}
		head += `"` + section.Name + `":` + string(value) + ","
	}
	c.Print(head + `"matches":[`)
	// An export that fails is left unclosed, so that it cannot pass for a whole one.
	defer c.Say("")
	separator := ""
	var setAside []string
	for match, err := range c.Visit.Matches.Export() {
		if err != nil {
			return err
		}
		if match.SetAside {
			setAside = append(setAside, match.Match)
			continue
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
		if err := c.Meter.AwaitTurn(); err != nil {
			return err
		}
	}
	ids, err := json.Marshal(orEmpty(setAside))
	if err != nil {
		return err
	}
	c.Print(`],"set_aside":` + string(ids) + "}")
	return nil
}
