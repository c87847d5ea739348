package trial

import (
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"
)

// CSV is the pairs, a row each, for a spreadsheet.
func (r Report) CSV() string {
	rows := [][]string{{"a", "b", "games", "wins", "estimate", "low", "high", "b_wins", "even", "forfeits", "b_forfeits", "stopped", "seed", "verdict"}}
	whole := strconv.Itoa
	decimal := func(value float64) string { return strconv.FormatFloat(value, 'f', 6, 64) }
	for _, p := range r.Pairs {
		rows = append(rows, []string{
			textCell(p.A), textCell(p.B), whole(p.Games), whole(p.Wins), decimal(p.Estimate), decimal(p.Low), decimal(p.High),
			whole(p.BWins), whole(p.Even), whole(p.Forfeits), whole(p.BForfeits), whole(p.Stopped), textCell(r.Seed), textCell(p.Verdict),
		})
	}
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(rows) // a Builder takes everything
	// Excel needs the mark to read UTF-8. Scripts trip over it, so ASCII goes without.
	if strings.ContainsFunc(out.String(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return "\ufeff" + out.String()
	}
	return out.String()
}

// textCell keeps a spreadsheet from taking text for a formula.
func textCell(text string) string {
	text = printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
