package command

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/internal/cells"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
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

// list joins items as in "a, b or c".
func list[T ~string](items []T, conjunction string) string {
	var text strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			text.WriteString(" " + conjunction + " ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(string(item))
	}
	return text.String()
}

func date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

// orEmpty makes JSON show [] where it would show null.
func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// standing is every seat's score, and whether it is out of the running.
func standing(seats []hall.SeatView, you int, position engine.Position) string {
	status := position.Details().Status
	parts := make([]string, len(seats))
	for seat, score := range position.Scores() {
		parts[seat] = fmt.Sprint(words.Seat(seats, you, seat), " ", score)
		if status != nil && status[seat] != altars.Rolling {
			parts[seat] += " (" + status[seat] + ")"
		}
	}
	return strings.Join(parts, ", ") + "."
}

// company names the seats that are taken, other than the visitor's.
func company(seats []hall.SeatView, you int) (names []string) {
	for seat, s := range seats {
		if seat == you || s.Free {
			continue
		}
		name := words.Seat(seats, you, seat)
		if s.Level != "" {
			name += " (" + string(s.Level) + ")"
		}
		names = append(names, name)
	}
	return names
}

// oddsText words the worth of each legal move.
func oddsText(odds engine.Odds, legal []engine.Action) string {
	parts := make([]string, len(legal))
	for i, action := range legal {
		parts[i] = string(action) + " " + words.Percent(odds.Moves[action])
	}
	return fmt.Sprintf("%s to win with perfect play (%s). Best: %s.", words.Percent(odds.Value), strings.Join(parts, ", "), odds.Best)
}
