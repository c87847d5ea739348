package art

import (
	"math"

	"arcade.example/arcade/tui/internal/canvas"
)

// axisWidth is the room that a chart's labels take.
const axisWidth = 5

// Chart draws chances from 0 to 1 as columns over height rows, and one more row
// that points at the chosen one. axis labels the top, the middle and the bottom.
func Chart(c *canvas.Canvas, chances []float64, axis [3]string, chosen, height int) {
	width := c.Width - axisWidth
	pointer := (2*chosen + 1) * width / (2 * len(chances))
	for row := range height {
		label := ""
		switch row {
		case 0:
			label = axis[0]
		case (height - 1) / 2:
			label = axis[1]
		case height - 1:
			label = axis[2]
		}
		c.Right(canvas.Dim, label, axisWidth-1).Text(canvas.Dim, "┤")
		for col := range width {
			chance, colour := chances[(2*col+1)*len(chances)/(2*width)], canvas.Blue
			if col == pointer {
				chance, colour = chances[chosen], canvas.Gold
			} else if chance >= 0.5 {
				colour = canvas.Pink
			}
			eighths := int(math.Round(chance*float64(8*height))) - 8*(height-1-row)
			switch {
			case eighths > 0:
				c.Fill(colour, [...]string{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}[min(eighths, 8)-1], 1)
			case col == pointer:
				c.Fill(colour, "│", 1)
			case row == (height-1)/2:
				c.Fill(canvas.Dim, "·", 1)
			default:
				c.Space(1)
			}
		}
		c.End()
	}
	c.To(axisWidth-1).Text(canvas.Dim, "└").Fill(canvas.Dim, "─", pointer)
	c.Text(canvas.Gold|canvas.Bold, "▲").Fill(canvas.Dim, "─", width).End()
}
