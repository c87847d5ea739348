package presenter

import (
	"cmp"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/controls"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

// picker is a row on which the viewer selects a move's argument.
type picker interface {
	keys() []Key
	press(name string)
	draw(c *canvas.Canvas, focused bool)
}

func drawLabel(c *canvas.Canvas, label string, focused bool) {
	if focused {
		c.Text(canvas.Pink|canvas.Bold, "▸ ").Clip(canvas.Bold, label, c.Width/3).Space(1)
	} else {
		c.Space(2).Clip(canvas.Plain, label, c.Width/3).Space(1)
	}
}

// step moves through n places with the left and right keys, going round.
func step(at int, name string, n int) int {
	if name == "left" {
		return (max(at, 0) + n - 1) % n
	}
	return (at + 1) % n
}

// listPicker selects one of a control's numbers or words.
type listPicker struct {
	control engine.Control
	// arguments has "" for the bare verb, and labels shows that as a dash.
	arguments, labels []string
	// argument is the selection. A number that was typed may not be a legal one.
	argument string
	// typing is set while a digit adds to the argument.
	typing bool
}

// offer keeps the selection if it is still legal, and else starts at the safest move.
func (l *listPicker) offer(choice controls.Choice) {
	l.control, l.arguments, l.labels, l.typing = choice.Control, nil, nil, false
	for _, action := range choice.Moves {
		_, argument := action.Split()
		l.arguments = append(l.arguments, argument)
	}
	if !slices.Contains(l.arguments, l.argument) {
		l.argument = l.arguments[len(l.arguments)-1]
	}
	if choice.Argument == engine.NumberArgument {
		slices.SortFunc(l.arguments, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	}
	for _, argument := range l.arguments {
		l.labels = append(l.labels, cmp.Or(argument, "-"))
	}
}

func (l *listPicker) keys() []Key {
	if l.control.Argument == engine.NumberArgument {
		return []Key{{"←→ left right", "choose"}, {"0-9 0 1 2 3 4 5 6 7 8 9", "type"}}
	}
	return []Key{{"←→ left right", "choose"}}
}

func (l *listPicker) press(name string) {
	if name == "left" || name == "right" {
		l.argument, l.typing = l.arguments[step(slices.Index(l.arguments, l.argument), name, len(l.arguments))], false
		return
	}
	longer := l.argument + name
	if l.typing && slices.ContainsFunc(l.arguments, func(a string) bool { return strings.HasPrefix(a, longer) }) {
		name = longer
	}
	l.argument, l.typing = name, true
}

func (l *listPicker) draw(c *canvas.Canvas, focused bool) {
	drawLabel(c, string(l.control.Verb), focused)
	at := slices.Index(l.arguments, l.argument)
	if at < 0 {
		c.Text(canvas.Red|canvas.Bold, l.argument).Text(canvas.Red|canvas.Bold, "?").Space(1)
	}
	art.Tabs(c, at, l.labels...)
	if c.Col()+2+canvas.Width(l.control.Help) <= c.Width {
		c.Space(2).Text(canvas.Plain, l.control.Help)
	}
}

// dicePicker selects some of the dice that legal moves name.
type dicePicker struct {
	// faces has a digit for each die, in rising order.
	faces  string
	picked []bool
	cursor int
}

// offer starts with the dice of the safest move, if it takes any.
func (d *dicePicker) offer(moves []engine.Action, safest engine.Action) {
	*d = dicePicker{}
	for _, face := range strings.Split("123456", "") {
		most := 0
		for _, action := range moves {
			most = max(most, strings.Count(string(action), face))
		}
		d.faces += strings.Repeat(face, most)
	}
	d.picked = make([]bool, len(d.faces))
	if _, argument := safest.Split(); slices.Contains(moves, safest) {
		for _, face := range strings.Split(argument, "") {
			d.pickFace(face)
		}
	}
}

func (d *dicePicker) argument() string {
	var faces []byte
	for die, picked := range d.picked {
		if picked {
			faces = append(faces, d.faces[die])
		}
	}
	return string(faces)
}

func (*dicePicker) keys() []Key {
	return []Key{{"1-6 1 2 3 4 5 6", "pick"}, {"←→ left right", "move"}, {"space", "toggle"}}
}

func (d *dicePicker) press(name string) {
	switch {
	case d.faces == "":
	case name == "left" || name == "right":
		d.cursor = step(d.cursor, name, len(d.faces))
	case name == "space":
		d.picked[d.cursor] = !d.picked[d.cursor]
	default:
		d.pickFace(name)
	}
}

// pickFace picks one more die of a face, or puts them all back if there is no other.
func (d *dicePicker) pickFace(face string) {
	first := strings.Index(d.faces, face)
	if first < 0 {
		return
	}
	alike := d.picked[first : first+strings.Count(d.faces, face)]
	if next := slices.Index(alike, false); next >= 0 {
		alike[next], d.cursor = true, first+next
	} else {
		clear(alike)
		d.cursor = first
	}
}

func (d *dicePicker) draw(c *canvas.Canvas, focused bool) {
	drawLabel(c, "dice", focused)
	const dieWidth = len(">[1]")
	fit := max((c.Width-c.Col())/dieWidth, 1)
	first := max(min(d.cursor-fit/2, len(d.faces)-fit), 0)
	for die := first; die < min(first+fit, len(d.faces)); die++ {
		if focused && die == d.cursor {
			c.Text(canvas.Bold, "→")
		} else {
			c.Space(1)
		}
		if face := d.faces[die : die+1]; d.picked[die] {
			art.Tabs(c, 0, face)
		} else {
			c.Space(1).Text(canvas.Plain, face).Space(1)
		}
	}
}
