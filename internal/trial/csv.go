package trial

import (
	"io"
	"strconv"

	"arcade.example/arcade/internal/sheet"
)

// WriteCSV writes the pairs, a row each, for a spreadsheet.
func (r Report) WriteCSV(out io.Writer) error {
	rows := [][]string{{"a", "b", "games", "wins", "estimate", "low", "high", "b_wins", "even", "forfeits", "b_forfeits", "stopped", "seed", "verdict"}}
	whole := strconv.Itoa
	decimal := func(value float64) string { return strconv.FormatFloat(value, 'f', 6, 64) }
	for _, p := range r.Pairs {
		rows = append(rows, []string{
			p.A, p.B, whole(p.Games), whole(p.Wins), decimal(p.Estimate), decimal(p.Low), decimal(p.High),
			whole(p.BWins), whole(p.Even), whole(p.Forfeits), whole(p.BForfeits), whole(p.Stopped), r.Seed, p.Verdict,
		})
	}
	file := sheet.NewWriter(out)
	for _, row := range rows {
		if err := file.Row(row...); err != nil {
			return err
		}
	}
	return file.Flush()
}
