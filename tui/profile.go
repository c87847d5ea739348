package tui

import (
	"errors"
	"fmt"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

// Keys of the profile.
const (
	keyRename    key = "n"
	keyAnimation key = "a"
	keyBell      key = "b"
	keyASCII     key = "t"
	keyChat      key = "c"
	keyKeys      key = "k"
	keyDelete    key = "x"
)

// chooseKey is for those whose agent signed with a key that they did not mean.
const chooseKey = "ssh -i KEY -o IdentitiesOnly=yes"

// profile shows the player's record and settings.
type profile struct {
	base
	// record has a heading and then a row for each opponent, with a column for each game.
	record [][]string
	// alone has a label and the figures for each game that plays with one seat.
	alone [][2]string
	// first is the first game shown, where they do not all fit.
	first int
	// provisional is set when a rating is marked as such.
	provisional bool
}

func (*profile) title() (string, string) { return "PROFILE", "" }

func (s *profile) refresh() {
	s.m.readPlayer()
	me, err := s.m.visit.Boards.Profile()
	if !s.m.ok(err) {
		return
	}
	s.record, s.alone, s.provisional = nil, nil, false
	add := func(label string, cell func(game engine.Game, r ranking.GameRecord) string) {
		row := []string{label}
		for _, game := range s.m.games.Games() {
			row = append(row, cell(game, me.Games[game.Info().Name]))
		}
		s.record = append(s.record, row)
	}
	add("Won-lost", func(game engine.Game, _ ranking.GameRecord) string { return game.Info().Title })
	for _, opponent := range append(engine.Levels(), ranking.People) {
		add("vs "+string(opponent), func(_ engine.Game, r ranking.GameRecord) string {
			score, offered := r.Versus[string(opponent)]
			if !offered {
				return "-"
			}
			return fmt.Sprintf("%d-%d", score.Wins, score.Losses)
		})
	}
	add("Rating", func(_ engine.Game, r ranking.GameRecord) string {
		s.provisional = s.provisional || r.Rating != nil && r.Rating.Provisional
		return words.ShortRating(r.Rating)
	})
	for _, game := range s.m.games.Games() {
		if info := game.Info(); info.Alone {
			r := me.Games[info.Name]
			best := pick(r.Best > 0, fmt.Sprint(", best ", r.Best), "")
			s.alone = append(s.alone, [2]string{info.Title + " alone", words.Count(r.Alone, "game", "games") + best})
		}
	}
}

func (s *profile) bind(b *bindings) {
	guest, listed := s.m.visit.Account.Guest(), s.m.visit.Account.Listed()
	b.main(keyPage, "progress")
	if !guest && !listed {
		b.add(keyRename, "name")
	}
	b.add(keyAnimation, "animation")
	b.add(keyBell, "bell")
	b.add(keyASCII, "ASCII")
	b.add(keyChat, "chat")
	if !guest {
		b.add(keyKeys, "keys")
	}
	if !guest && !listed {
		b.add(keyDelete, "delete me")
	}
	if s.fitting(0, canvas.MinWidth-2) < len(s.titles()) {
		b.pair(keyLeft, keyRight, "games")
	}
	b.add(keyBack, "back")
}

func (s *profile) press(k key) {
	m, prefs := s.m, s.m.prefs
	switch k {
	case keyLeft, keyRight:
		s.first = turn(s.first, k, len(s.titles()))
	case keyPage:
		m.showTrends()
	case keyRename:
		m.askName()
	case keyAnimation:
		prefs.NoAnimation = !prefs.NoAnimation
		m.ok(m.visit.Account.SetPrefs(prefs))
	case keyBell:
		prefs.Bell = !prefs.Bell
		m.ring = m.ok(m.visit.Account.SetPrefs(prefs)) && prefs.Bell
	case keyASCII:
		prefs.ASCII = !prefs.ASCII
		m.ok(m.visit.Account.SetPrefs(prefs))
	case keyChat:
		prefs.NoChat = !prefs.NoChat
		m.ok(m.visit.Account.SetPrefs(prefs))
	case keyKeys:
		m.push(&keyring{base: base{m}})
	case keyDelete:
		m.prompt("This erases your name, results and ratings for good, and resigns your tables. "+
			words.MarksStay+" Type delete to go ahead.", "confirm", s.deleteMe)
	case keyBack:
		m.pop()
	}
	m.readPlayer()
}

func (m *Model) askName() {
	m.prompt("Type your new name.", "rename", func(name string) error {
		if err := m.visit.Account.Rename(name); err != nil {
			return err
		}
		m.notice()
		m.messages.tell("You are now " + m.name + ".")
		return nil
	})
}

func (s *profile) deleteMe(answer string) error {
	if !strings.EqualFold(answer, "delete") {
		return errors.New("nothing was deleted: type delete, or press esc")
	}
	if err := s.m.visit.Account.Delete(); err != nil {
		return err
	}
	s.m.farewell = "Your name, results and chat are deleted. " + words.MarksStay
	s.m.quitting = true
	return nil
}

func (s *profile) titles() []string {
	if s.record == nil {
		return nil
	}
	return s.record[0][1:]
}

// recordLabels is the column after which the games' columns are measured, and dieColumn where they must end.
const (
	recordLabels = 10
	dieColumn    = 52
)

// columnWidth is the room for a game's widest cell, and a gap.
func (s *profile) columnWidth(game int) (width int) {
	for _, row := range s.record {
		width = max(width, canvas.Width(row[1+game])+1)
	}
	return max(width, 6)
}

// fitting counts the games, from one on, whose columns end by a column. It is at least one.
func (s *profile) fitting(first, limit int) (count int) {
	// Room for the arrows that say there are more.
	const arrows = 2
	end := recordLabels
	for game := first; game < len(s.titles()); game++ {
		end += s.columnWidth(game)
		if end > limit-pick(game == len(s.titles())-1, 0, arrows) && count > 0 {
			break
		}
		count++
	}
	return count
}

func (s *profile) drawRecord(c *canvas.Canvas) {
	titles := s.titles()
	limit := pick(c.Wide(), dieColumn-2, c.Width)
	last := s.first + s.fitting(s.first, limit)
	spare := limit - 2 - recordLabels
	for game := s.first; game < last; game++ {
		spare -= s.columnWidth(game)
	}
	gap := min(max(spare, 0)/max(last-s.first, 1), 4)
	for i, row := range s.record {
		c.Text(pick(i == 0, canvas.Violet|canvas.Bold, canvas.Dim), row[0])
		if i == 0 && s.first > 0 {
			c.Text(canvas.Pink, " ◂")
		}
		end := recordLabels
		for game := s.first; game < last; game++ {
			end += s.columnWidth(game) + gap
			c.Right(pick(i == 0, canvas.Violet|canvas.Bold, canvas.Plain), row[1+game], end)
		}
		if i == 0 && last < len(titles) {
			c.Text(canvas.Pink, " ▸")
		}
		s.endRow(c)
	}
}

func (s *profile) draw(c *canvas.Canvas) {
	// keyRows is what a narrow window needs for the key, and for how to use another.
	const indent, keyRows = 12, 4
	m := s.m
	blankRowIfWide(c)
	c.Text(canvas.Dim, "Name").To(indent).Clip(canvas.Pink|canvas.Bold, m.name, c.Width-indent).End()
	c.Text(canvas.Dim, "Animation").To(indent).Text(canvas.Bold, pick(m.prefs.NoAnimation, "off", "on"))
	c.To(2*indent-2).Text(canvas.Dim, "Chat").Space(2).Text(canvas.Bold, pick(m.prefs.NoChat, "off", "on")).End()
	s.endRow(c.Text(canvas.Dim, "Bell").To(indent).Text(canvas.Bold, pick(m.prefs.Bell, "on", "off")).Text(canvas.Dim, " (your turn, notices)"))
	s.endRow(c.Text(canvas.Dim, "ASCII").To(indent).Text(canvas.Bold, pick(m.prefs.ASCII, "on", "off")).Text(canvas.Dim, s.asciiNote()))
	if c.Wide() {
		s.endRow(c)
	}
	s.drawRecord(c)
	for _, row := range s.alone {
		s.endRow(c.Text(canvas.Dim, row[0]).Space(2).Text(canvas.Plain, row[1]))
	}
	if s.provisional {
		c.Text(canvas.Dim, "? is provisional, and not ranked").End()
	} else if c.Left() > keyRows {
		c.End()
	}
	blankRowIfWide(c)
	if m.visit.Account.Guest() {
		c.Wrap(canvas.Orange, words.GuestNotice)
		return
	}
	const another = "To come in with another key:"
	if c.Wide() {
		drawHeading(c, "The key you came in with")
		c.Wrap(canvas.Plain, m.visit.Account.Fingerprint)
		c.Text(canvas.Dim, another).Space(1).Text(canvas.Blue, chooseKey).End()
		return
	}
	c.Text(canvas.Dim, "Your key").To(indent).Wrap(canvas.Plain, m.visit.Account.Fingerprint)
	// The command means nothing without its label.
	if c.Left() > 1 {
		c.Text(canvas.Dim, another).End().Text(canvas.Blue, chooseKey).End()
	}
}

// asciiNote is itself ASCII, so that it can be read on a garbled screen.
func (s *profile) asciiNote() string {
	switch {
	case s.m.prefs.ASCII:
		return " (on all your terminals)"
	case s.m.needsASCII:
		return " (but on in this window)"
	}
	return " (garbled? press " + keyASCII.label() + ")"
}

// endRow ends a row with its part of the die that stands beside the record.
func (s *profile) endRow(c *canvas.Canvas) {
	const top = 5
	if c.Wide() {
		c.To(dieColumn).Put(s.m.art.Die(canvas.Pink, 5, art.Big), c.Row()-top)
	}
	c.End()
}
