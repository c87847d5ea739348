package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/cells"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
	"arcade.example/arcade/tui/internal/canvas"
)

// menu is the first screen.
type menu struct {
	base
	cursor
	name, motd, online string
	entries            []entry
	// level is an index into engine.Levels.
	level int
	// awaited counts the tables where it is the player's move.
	awaited int
}

// entry is a line of the menu.
type entry struct {
	// id stays the same while the list changes around it.
	id           string
	label, blurb string
	// status is said of an unfinished match.
	status string
	// levelled marks a new game against the computer.
	levelled bool
	// offer is the code of a rematch to which the player is invited.
	offer string
	open  func()
}

func newMenu(m *Model) *menu {
	return &menu{base: base{m}, level: slices.Index(engine.Levels(), engine.Classic)}
}

func (s *menu) title() (string, string) { return s.name, s.online }

func (s *menu) refresh() {
	arcade := s.m.visit.Arcade()
	s.name, s.motd = strings.ToUpper(cmp.Or(arcade.Name, "arcade")), arcade.MOTD
	s.m.visit.Follow(hall.OnlineFeed)
	s.online = fmt.Sprint(s.m.visit.Online(), " online")
	unfinished, err := s.m.visit.Unfinished()
	s.m.ok(err)

	arriving := s.entries == nil
	chosen, awaited := "", 0
	if !arriving {
		chosen = s.entries[s.at].id
	}
	s.entries = nil
	for _, game := range games.All() {
		s.entries = append(s.entries, s.soloEntry(game, unfinished))
	}
	for _, match := range unfinished {
		if match.Kind == hall.Solo {
			continue
		}
		s.entries = append(s.entries, s.tableEntry(match))
		if match.YourMove {
			awaited++
		}
		// A seat that waits is under the cursor from the start.
		if arriving && match.Status == hall.Playing && (chosen == "" || match.YourMove && awaited == 1) {
			chosen = match.Match
		}
	}
	s.entries = append(s.entries, s.places()...)
	s.at = max(slices.IndexFunc(s.entries, func(e entry) bool { return e.id == chosen }), 0)
	s.m.ring = s.m.ring || s.m.prefs.Bell && !arriving && awaited > s.awaited
	s.awaited = awaited
}

func (s *menu) hide() {
	s.m.visit.Unfollow(hall.OnlineFeed)
	// The bell must not ring on the way back for a move already seen.
	s.awaited = hall.MaxTables
}

func (s *menu) soloEntry(game engine.Game, unfinished []hall.Summary) entry {
	info := game.Info()
	e := entry{id: info.Name, label: "Play " + info.Title, blurb: info.Help[0], levelled: true}
	e.open = func() { s.playSolo(game) }
	for _, match := range unfinished {
		// Until the first move, the level is still worth offering.
		if match.Kind == hall.Solo && match.Game == info.Name && match.Begun {
			e.label, e.levelled = "Resume "+info.Title, false
			e.status = scoreline(match) + ", your move"
			e.blurb = fmt.Sprintf("Your game against the %s computer is waiting.", match.Seats[1].Level)
		}
	}
	return e
}

func (s *menu) playSolo(which engine.Game) {
	s.m.play(s.m.visit.Solo(which, pick(s.entries[s.at].levelled, engine.Levels()[s.level], "")))
}

func (s *menu) tableEntry(match hall.Summary) entry {
	e := entry{id: match.Match, label: gameTitle(match.Game) + " table", status: standing(match)}
	e.blurb = "Your seat is waiting: press enter."
	if others := company(match); others != "" {
		e.blurb = cells.Truncate(e.blurb+" With "+others+".", blurbLength)
	}
	if match.Seats[match.You].Invited {
		e.offer = match.Code
	}
	e.open = func() { s.m.play(s.m.visit.Resume(match.Match)) }
	return e
}

func (s *menu) places() []entry {
	m := s.m
	place := func(label, blurb string, open func()) entry {
		return entry{id: label, label: label, blurb: blurb, open: open}
	}
	return []entry{
		place("Play people", "The lobby: a quick match, a table for friends, games to watch.", func() { m.push(&lobby{base: base{m}}) }),
		place("Scoreboard", "The best by wins, rating and accuracy.", func() { m.push(newScoreboard(m)) }),
		place("History", "Your matches. Was it the dice, or was it you?", func() { m.push(&history{base: base{m}}) }),
		place("Profile", "Your name, record, keys and settings. ASCII, if this looks garbled.", func() { m.push(&profile{base: base{m}}) }),
		place("Rules", "How to play, and how to check the dice.", func() { m.push(newRules(m, nil)) }),
	}
}

func (s *menu) bind(b *bindings) {
	b.pair(keyUp, keyDown, "move")
	b.add(keyChoose, "pick")
	if s.entries[s.at].levelled {
		b.pair(keyLeft, keyRight, "level")
	}
	if s.entries[s.at].offer != "" {
		b.add(keyNo, "say no")
	}
	b.add(keyQuit, "quit")
}

func (s *menu) press(k key) {
	switch k {
	case keyChoose:
		s.entries[s.at].open()
	case keyLeft, keyRight:
		s.level = turn(s.level, k, len(engine.Levels()))
	case keyNo:
		s.m.ok(s.m.visit.Decline(s.entries[s.at].offer))
		s.refresh()
	case keyQuit:
		s.m.quitting = true
	default:
		s.move(k, len(s.entries))
	}
}

const (
	// labelWidth is the room for a cursor and an entry's label.
	labelWidth = 17
	// blurbLength fits one wide row, or two narrow ones.
	blurbLength = 66
	// fewestEntries is how much of the list is shown, whatever else wants the room.
	fewestEntries = 7
)

func (s *menu) draw(c *canvas.Canvas) {
	logo, indent, blurbRows := s.m.art.Logo, (c.Width-38)/2, 2
	if c.Wide() {
		logo, indent, blurbRows = s.m.art.BigLogo, (c.Width-s.m.art.BigLogo.Width)/2, 1
	}
	notice := ""
	if s.m.visit.Guest() {
		notice = words.GuestNotice
	}
	below := blurbRows + canvas.Height(notice, c.Width)
	spare := c.Left() - fewestEntries - below - canvas.Height(s.motd, c.Width)
	if spare < logo.Height() {
		logo = s.m.art.Logo
	}
	showLogo := spare >= logo.Height()
	if showLogo {
		spare -= logo.Height() + len(s.entries) - fewestEntries
	}
	pause := func(need int) {
		if spare >= need {
			c.End()
		}
	}
	pause(3)
	pause(8)
	if showLogo {
		c.Show(logo)
	}
	if s.motd != "" {
		pause(5)
	}
	for motd := s.motd; motd != "" && c.Left() > fewestEntries+below; {
		var text string
		text, motd = canvas.Break(motd, c.Width)
		c.Centre(canvas.Gold|canvas.Bold, text)
	}
	pause(1)
	pause(6)
	s.drawEntries(c, indent, c.Left()-below)
	pause(2)
	end := c.Row() + c.Left()
	c.Centre(canvas.Dim, s.entries[s.at].blurb)
	c.SkipTo(end - (below - blurbRows))
	c.Centre(canvas.Orange, notice)
}

func (s *menu) drawEntries(c *canvas.Canvas, indent, rows int) {
	die := s.m.art.Die(canvas.SeatColour(s.at), 6-s.at%6, true)
	from, to := s.window(len(s.entries), rows)
	for i := from; i < to; i++ {
		e := &s.entries[i]
		style := s.point(c.To(indent), i)
		c.Text(style, e.label)
		if e.levelled {
			c.To(indent+labelWidth).Text(canvas.Dim, "vs ")
			drawChoice(c, string(engine.Levels()[s.level]), i == s.at)
		} else if e.status != "" {
			c.To(indent+labelWidth).Clip(canvas.Green|canvas.Bold, e.status, 25)
		}
		if c.Wide() && to-from >= die.Height() {
			c.To(c.Width-indent-die.Width).Put(die, i-from)
		}
		c.End()
	}
}
