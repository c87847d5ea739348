package command

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"arcade.example/arcade/internal/face/page"
	"arcade.example/arcade/internal/face/sheet"
	"arcade.example/arcade/internal/hall/admin"
)

func exportFlags(f *pflag.FlagSet, o *options) {
	csvFlags(f, o)
	f.StringVar(&o.hosting.since, "since", "", "count only the matches from this `DATE` on, as in 2026-09-01")
	f.StringVar(&o.board.Season, "season", "", "count only the matches of the season with this `NAME`")
}

// listing is a long list, and how its rows become cells.
type listing[T any] struct {
	name     string
	batches  iter.Seq2[[]T, error]
	headings []string
	cells    func(T) []sheet.Cell
	// brief names the columns that fit a terminal.
	brief []string
}

func (c *call) adminExport() error {
	a, err := c.Visit.Admin()
	if err != nil {
		return err
	}
	period, err := a.Period(c.hosting.since, c.board.Season)
	if err != nil {
		return err
	}
	layout := columns{a.Games, a.Zone}
	switch what := strings.ToLower(c.args[0]); what {
	case "players":
		brief := []string{"name", "played", "wins", "losses", "bot_played", "bot_wins", "last_played"}
		return listing[admin.PlayerResults]{what, a.ExportPlayers(period), layout.playerHeadings(), layout.playerCells, brief}.write(c)
	case "matches":
		brief := []string{"match", "ended", "game", "name_1", "score_1", "name_2", "score_2", "winner"}
		return listing[admin.MatchResult]{what, a.ExportMatches(period), layout.matchHeadings(), layout.matchCells, brief}.write(c)
	}
	return usage("An export is of players or matches, not %s.", quote(c.args[0]))
}

func (l listing[T]) write(c *call) error {
	switch {
	case c.json:
		return l.writeJSON(c)
	case c.csv:
		return l.writeCSV(c)
	}
	return l.writeTable(c)
}

// each sends a batch to the client before it reads the next.
func (l listing[T]) each(c *call, write func(batch []T) error) error {
	for batch, err := range l.batches {
		if err == nil {
			err = write(batch)
		}
		if err == nil {
			err = c.Flush()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeJSON leaves the object unclosed if it fails, so that it cannot pass for a whole one.
func (l listing[T]) writeJSON(c *call) error {
	c.Print(`{"` + l.name + `":[`)
	defer c.Say("")
	separator := ""
	err := l.each(c, func(batch []T) error {
		for _, row := range batch {
			text, err := json.Marshal(row)
			if err != nil {
				return err
			}
			c.Print(separator + string(text))
			separator = ","
		}
		return nil
	})
	if err == nil {
		c.Print("]}")
	}
	return err
}

func (l listing[T]) writeCSV(c *call) error {
	out := sheet.NewWriter(c, c.separator, l.headings...)
	err := l.each(c, func(batch []T) error {
		for _, row := range batch {
			out.Row(l.cells(row)...)
		}
		return out.Flush()
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// writeTable aligns each batch under headings of its own.
func (l listing[T]) writeTable(c *call) error {
	err := l.each(c, func(batch []T) error {
		rows := [][]string{l.brief}
		for _, row := range batch {
			cells := l.cells(row)
			shown := make([]string, len(l.brief))
			for i, heading := range l.brief {
				shown[i] = cells[slices.Index(l.headings, heading)].String()
			}
			rows = append(rows, shown)
		}
		c.Say(page.Align(rows))
		return nil
	})
	if err == nil {
		c.Sayf("For every column, run admin export %s --csv.", l.name)
	}
	return err
}
