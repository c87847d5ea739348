package trial

import (
	"io"

	"arcade.example/arcade/internal/face/sheet"
)

// WriteCSV writes the pairs, a row each, for a spreadsheet.
func (r Report) WriteCSV(out io.Writer, separator sheet.Separator) error {
	file := sheet.NewWriter(out, separator,
		"a", "b", "games", "wins", "estimate", "low", "high",
		"b_wins", "even", "forfeits", "b_forfeits", "stopped", "seed", "verdict",
		"b_estimate", "b_low", "b_high", "judged", "b_judged", "won_by_forfeit", "b_won_by_forfeit", "resigned", "b_resigned")
	for _, p := range r.Pairs {
		file.Row(
			sheet.Text(p.A), sheet.Text(p.B), sheet.Int(p.Games), sheet.Int(p.Wins), share(p.Estimate), share(p.Low), share(p.High),
			sheet.Int(p.BWins), sheet.Int(p.Even), sheet.Int(p.Forfeits), sheet.Int(p.BForfeits), sheet.Int(p.Stopped),
			sheet.Text(r.Seed), sheet.Text(p.Verdict),
			share(p.BEstimate), share(p.BLow), share(p.BHigh), sheet.Int(p.Judged), sheet.Int(p.BJudged),
			sheet.Int(p.WonByForfeit), sheet.Int(p.BWonByForfeit), sheet.Int(p.Resigned), sheet.Int(p.BResigned),
		)
	}
	return file.Flush()
}

func share(value float64) sheet.Cell { return sheet.Decimal(value, 6) }
