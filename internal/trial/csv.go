package trial

import (
	"io"

	"arcade.example/arcade/internal/sheet"
)

// WriteCSV writes the pairs, a row each, for a spreadsheet.
func (r Report) WriteCSV(out io.Writer, separator sheet.Separator) error {
	const places = 6
	file := sheet.NewWriter(out, separator,
		"a", "b", "games", "wins", "estimate", "low", "high",
		"b_wins", "even", "forfeits", "b_forfeits", "stopped", "seed", "verdict")
	for _, p := range r.Pairs {
		file.Row(
			sheet.Text(p.A), sheet.Text(p.B), sheet.Int(p.Games), sheet.Int(p.Wins),
			sheet.Decimal(p.Estimate, places), sheet.Decimal(p.Low, places), sheet.Decimal(p.High, places),
			sheet.Int(p.BWins), sheet.Int(p.Even), sheet.Int(p.Forfeits), sheet.Int(p.BForfeits), sheet.Int(p.Stopped),
			sheet.Text(r.Seed), sheet.Text(p.Verdict),
		)
	}
	return file.Flush()
}
