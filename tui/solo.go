package tui

import (
	"cmp"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

// soloForm sets up a game against the computer, by house rules.
type soloForm struct {
	base
	form
	game      engine.Game
	level     engine.Level
	gameTitle string
}

func newSoloForm(m *Model, game engine.Game, level engine.Level) *soloForm {
	return &soloForm{base: base{m}, game: game, level: level}
}

func (s *soloForm) title() (string, string) { return "HOUSE RULES", s.gameTitle }

func (s *soloForm) refresh() {
	info := s.game.Info()
	s.gameTitle = info.Title
	s.fields = append(s.m.optionFields(&s.game), field{"Computer", string(s.level), cmp.Or(habit(info.Habits, s.level), "How well the computer plays."), func(k key) {
		s.level = neighbour(opponents(info), s.level, k)
	}})
}

func (*soloForm) bind(b *bindings) { bindForm(b, "play") }

func (s *soloForm) press(k key) {
	switch k {
	case keyChoose:
		s.m.playInstead(s.m.openSolo(s.game, s.level))
	case keyBack:
		s.m.pop()
	default:
		s.edit(k)
		s.refresh()
	}
}

func (s *soloForm) draw(c *canvas.Canvas) {
	c.End()
	if c.Wide() {
		c.Show(s.m.art.Die(canvas.Pink, 5, art.Small)).End()
	}
	s.drawFields(c)
}
