package daily

import (
	"slices"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
)

// Hooks is the daily's part in what happens to a player or a match.
func (c *Calendar) Hooks() table.Hooks { return hooks{env: c.Env} }

type hooks struct {
	table.NoHooks
	env *account.Env
}

// Settle gives a try its score, if the match was ruled to be one.
func (hooks) Settle(result *table.Result) func(*db.Tx) error {
	return func(tx *db.Tx) error {
		if result.Ruling != match.RuledDaily {
			return nil
		}
		return putTry(tx, tryOf(&result.Header))
	}
}

func (h hooks) StatusChanged(m *match.Match) {
	if m.Ruling == match.RuledDaily {
		h.env.Bus.Publish(Topic)
	}
}

// CheckRead keeps another player's dice from someone who has yet to finish that day.
func (hooks) CheckRead(c *account.Caller, m *match.Match) error {
	if m.Daily == "" || m.Lapsed(c.Now()) {
		return nil
	}
	tries, err := triesOfCaller(c)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(tries, func(t Try) bool { return t.Match == m.ID || t.Date == m.Daily && t.Over() }) {
		return nil
	}
	return fault.Refuse(fault.Forbidden, "That match has today's dice. Finish your own try first, with a key, or come back tomorrow.")
}

// Merge moves the latest tries at once, so that the days still open give no second try.
func (h hooks) Merge(tx *db.Tx, from, into string) error {
	if _, err := moveTries(tx, from, into); err != nil {
		return err
	}
	return markKeys(tx, into, h.env.Now())
}

func (hooks) Clear(tx *db.Tx, retired account.Player) (more bool, err error) {
	return moveTries(tx, retired.ID, retired.Heir)
}

func (hooks) Export(r db.Reader, player string) ([]account.Section, error) {
	tries, err := TriesOf(r, player)
	return []account.Section{account.List("dailies", tries)}, err
}
