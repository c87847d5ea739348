package command

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/text/cells"
)

// columns writes rows aligned by terminal cells, which wide letters fill two of.
// Spaces cannot align what follows text that terminals measure differently, so
// a column with such text goes last.
func (s *session) columns(rows [][]string) {
	type column struct {
		index, width int
		disputed     bool
	}
	var columns []column
	for _, row := range rows {
		for i, cell := range row {
			if i == len(columns) {
				columns = append(columns, column{index: i})
			}
			columns[i].width = max(columns[i].width, cells.Width(cell))
			columns[i].disputed = columns[i].disputed || strings.ContainsFunc(cell, cells.Disputed)
		}
	}
	var first, last []column
	for _, c := range columns {
		if c.disputed {
			last = append(last, c)
		} else {
			first = append(first, c)
		}
	}
	columns = slices.Concat(first, last)
	for _, row := range rows {
		var line strings.Builder
		for _, c := range columns {
			var cell string
			if c.index < len(row) {
				cell = row[c.index]
			}
			line.WriteString(cell + strings.Repeat(" ", c.width-cells.Width(cell)+2))
		}
		s.Say(strings.TrimRight(line.String(), " "))
	}
}

// table writes rows under their headings, or else says that there are none.
func (s *session) table(none string, headings []string, rows [][]string) {
	if len(rows) == 0 {
		s.Say(none)
		return
	}
	s.columns(append([][]string{headings}, rows...))
}

func date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

// orEmpty makes JSON show [] where it would show null.
func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// standing is every seat's score, and its status if that is no longer the opening's.
func standing(seats []match.SeatView, you int, opening, position engine.Position) string {
	first, status := opening.Details().Status, position.Details().Status
	parts := make([]string, len(seats))
	for seat, score := range position.Scores() {
		parts[seat] = fmt.Sprint(words.Seat(seats, you, seat), " ", score)
		if status != nil && (first == nil || status[seat] != first[seat]) && status[seat] != "" {
			parts[seat] += " (" + status[seat] + ")"
		}
	}
	return strings.Join(parts, ", ") + "."
}
