package tui

import (
	"slices"

	"arcade.example/arcade/tui/internal/canvas"
)

// layOut fits the sections into a size. Each gets its first row before any gets a second, and gaps come last.
// Unless roomy, there are only the urgent ones, with no headings and no wrapping.
func (l *live) layOut(width, room int, roomy bool) {
	if width == l.width && room == l.room && roomy == l.roomy {
		return
	}
	l.width, l.room, l.roomy, l.rows = width, room, roomy, l.rows[:0]
	parts := make([][]liveRow, len(l.sections))
	full := make([]bool, len(l.sections))
	for nth, added := 0, true; added; nth++ {
		added = false
		for i, s := range l.sections {
			if full[i] || nth >= len(s.rows) || !roomy && !s.urgent {
				continue
			}
			var rows []liveRow
			if nth == 0 && roomy {
				rows = append(rows, liveRow{style: sideHeading, text: s.heading})
			}
			rows = append(rows, s.rows[nth].wrap(width, pick(roomy, 2, 1))...)
			if full[i] = len(rows) > room; !full[i] {
				at := pick(s.upward && nth > 0, 1, len(parts[i]))
				parts[i], room, added = slices.Insert(parts[i], at, rows...), room-len(rows), true
			}
		}
	}
	for _, part := range parts {
		if roomy && len(l.rows) > 0 && len(part) > 0 && room >= len(parts)-1 {
			l.rows = append(l.rows, liveRow{})
		}
		l.rows = append(l.rows, part...)
	}
}

// wrap returns at most so many rows, the last of which has the keys and may be too long.
func (r liveRow) wrap(width, most int) []liveRow {
	if r.brief != "" && canvas.Width(r.text)+1+len(r.keys) > width {
		r.text = r.brief
	}
	first, rest := canvas.Break(r.text, width)
	if most == 1 || rest == "" && (r.keys == "" || canvas.Width(first)+1+len(r.keys) <= width) {
		return []liveRow{r}
	}
	return []liveRow{{style: r.style, text: first}, {style: r.style, text: "  " + rest, keys: r.keys}}
}

// drawRow draws a row of the panel from the present column, and does not end it.
func (l *live) drawRow(c *canvas.Canvas, row int) {
	if row >= len(l.rows) {
		return
	}
	r := l.rows[row]
	c.Clip(r.style, r.text, c.Width-c.Col()-len(r.keys)-min(len(r.keys), 1)).Right(canvas.Pink|canvas.Bold, r.keys, c.Width)
}
