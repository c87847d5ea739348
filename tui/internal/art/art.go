// Package art holds the arcade's pictures: dice, big letters, tracks and charts.
package art

import "arcade.example/arcade/tui/internal/canvas"

// Set is every fixed picture in one theme. It is immutable and shared.
type Set struct {
	// BigLogo and Logo are the arcade's sign in two sizes.
	BigLogo, Logo canvas.Sprite
	// Win, Lose, Draw and Over are the banners that end a game.
	Win, Lose, Draw, Over canvas.Sprite

	big, small [canvas.Red + 1][7]canvas.Sprite
}

var sets = canvas.PerTheme(func(t *canvas.Theme) *Set {
	rainbow := []canvas.Style{canvas.Pink, canvas.Orange, canvas.Gold, canvas.Teal, canvas.Blue, canvas.Violet}
	s := &Set{
		BigLogo: bigLetters(t, "ARCADE", rainbow),
		Logo:    letters(t, "ARCADE", rainbow...),
		Win:     letters(t, "YOU WIN", rainbow...),
		Lose:    letters(t, "YOU LOSE", canvas.Blue),
		Draw:    letters(t, "NO WIN", canvas.Violet),
		Over:    letters(t, "ALL DONE", canvas.Violet),
	}
	for colour := canvas.Dim; colour <= canvas.Red; colour++ {
		for face := range 7 {
			s.big[colour][face] = bigDie(t, colour, face)
			s.small[colour][face] = smallDie(t, colour, face)
		}
	}
	return s
})

// For returns the pictures of a theme.
func For(t *canvas.Theme) *Set { return sets(t) }

// Die returns a die showing a face from 1 to 6, or a question mark for 0.
func (s *Set) Die(colour canvas.Style, face int, big bool) canvas.Sprite {
	if big {
		return s.big[colour][face]
	}
	return s.small[colour][face]
}

// The glyphs of a bar. Bars on neighbouring rows run together unless they are low.
const (
	FullBar = "█"
	LowBar  = "▇"
)

// Track draws the way to a goal: what is safe, what is at stake, what is left.
func Track(c *canvas.Canvas, colour canvas.Style, bar string, safe, atStake, goal, width int) {
	cells := func(points int) int {
		if points >= goal {
			return width
		}
		// Any points at all show, and only the goal fills the track.
		return min((points*width+goal-1)/goal, width-1)
	}
	banked, reach := cells(safe), cells(safe+atStake)
	c.Fill(colour, bar, banked).Fill(colour, "▒", reach-banked).Fill(canvas.Dim, "·", width-reach).Text(canvas.Dim, "│")
}
