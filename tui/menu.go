package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/cells"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/words"
	"arcade.example/arcade/tui/internal/art"
	"arcade.example/arcade/tui/internal/canvas"
)

const keyHouseRules key = "o"

// menu is the first screen.
type menu struct {
	base
	cursor
	name, motd, online string
	entries            []entry
	// level is the one last chosen, which not every game may have.
	level engine.Level
	// labelWidth is the room for a cursor and the longest label.
	labelWidth int
}

// entry is a line of the menu.
type entry struct {
	// id stays the same while the list changes around it.
	id           string
	label, blurb string
	// status is said of an unfinished match.
	status string
	// levels is set for a new solo game, and habits says how each plays.
	levels []engine.Level
	habits map[engine.Level]string
	// long is set for a label that may push its status aside, and not widen the rest.
	long bool
	// configurable is the entry's game, if it has house rules to offer.
	configurable engine.Game
	// offer is the code of a rematch to which the player is invited.
	offer string
	open  func()
}

func newMenu(m *Model) *menu {
	return &menu{base: base{m}, level: engine.Classic}
}

func (s *menu) title() (string, string) { return s.name, s.online }

func (s *menu) refresh() {
	arcade := s.m.visit.Arcade()
	s.name, s.motd = strings.ToUpper(cmp.Or(arcade.Name, "arcade")), arcade.MOTD
	s.m.visit.Follow(hall.OnlineFeed)
	s.online = fmt.Sprint(s.m.visit.Online(), " online")
	unfinished := s.m.myMatches()

	arriving := s.entries == nil
	chosen, awaited := "", 0
	if !arriving {
		chosen = s.entries[s.at].id
	}
	s.entries = nil
	for _, game := range s.m.games.Games() {
		s.entries = append(s.entries, s.soloEntries(game, unfinished)...)
	}
	for _, mine := range unfinished {
		if mine.Kind == match.Solo {
			if (len(mine.Options) > 0 || mine.Alone()) && mine.Begun {
				s.entries = append(s.entries, s.resumeEntry(mine))
			}
			continue
		}
		s.entries = append(s.entries, s.tableEntry(mine))
		if mine.YourMove {
			awaited++
		}
		// A seat that waits is under the cursor from the start.
		if arriving && mine.Status == match.Playing && (chosen == "" || mine.YourMove && awaited == 1) {
			chosen = mine.Match
		}
	}
	s.entries = append(s.entries, s.places()...)
	s.at = max(slices.IndexFunc(s.entries, func(e entry) bool { return e.id == chosen }), 0)
	s.labelWidth = labelWidth
	for _, e := range s.entries {
		if !e.long {
			s.labelWidth = max(s.labelWidth, min(canvas.Width(e.label)+3, widestLabel))
		}
	}
}

func (s *menu) hide() { s.m.visit.Unfollow(hall.OnlineFeed) }

// soloEntries starts a game by its usual rules, or resumes the one against the computer.
func (s *menu) soloEntries(game engine.Game, unfinished []match.Summary) []entry {
	info := game.Info()
	e := entry{id: info.Name, label: "Play " + info.Title, blurb: info.Help[0], levels: opponents(info), habits: info.Habits}
	if canvas.Width(e.blurb) > blurbLength {
		e.blurb = cells.Truncate(info.Title+": "+info.Tagline, blurbLength)
	}
	e.open = func() { s.m.play(s.m.openSolo(game, offered(opponents(info), s.level))) }
	if len(info.Options) > 0 {
		e.configurable = game
	}
	waiting := func(alone bool) int {
		return slices.IndexFunc(unfinished, func(mine match.Summary) bool {
			// Until the first move, the level is still worth offering.
			return mine.Kind == match.Solo && mine.Game == info.Name && len(mine.Options) == 0 && mine.Alone() == alone && mine.Begun
		})
	}
	at := waiting(false)
	if at < 0 {
		return []entry{e}
	}
	e.label, e.levels, e.status = "Resume "+info.Title, nil, words.Progress(unfinished[at])
	e.blurb = fmt.Sprintf("Your game against the %s computer is waiting.", unfinished[at].Seats[1].Level)
	e.open = func() { s.m.play(s.m.openSolo(game, "")) }
	if !info.Alone || waiting(true) >= 0 {
		return []entry{e}
	}
	return []entry{e, {
		id: info.Name + " alone", label: "Play " + info.Title + " alone", blurb: habit(nil, alone), long: true,
		open: func() { s.m.play(s.m.openSolo(game, alone)) },
	}}
}

// resumeEntry resumes a solo game that is alone, or not by the usual rules.
func (s *menu) resumeEntry(mine match.Summary) entry {
	e := entry{
		id: mine.Match, label: "Resume " + words.TitleOf(s.m.games, mine.Game, mine.Options), status: words.Scoreline(mine), long: true,
		open: func() { s.m.play(s.m.visit.Tables.Resume(mine.Match)) },
	}
	if mine.Alone() {
		e.label, e.blurb = e.label+" alone", "Your game alone is waiting."
	} else {
		e.blurb = fmt.Sprintf("The %s computer is waiting.", mine.Seats[1].Level)
	}
	if len(mine.Options) > 0 {
		e.blurb = cells.Truncate("House rules: "+words.HouseRules(mine.Options)+". "+e.blurb, blurbLength)
	}
	return e
}

func (s *menu) tableEntry(mine match.Summary) entry {
	e := entry{id: mine.Match, label: words.TitleOf(s.m.games, mine.Game, nil) + " table", status: words.Progress(mine)}
	e.blurb = "Your seat is waiting: press enter."
	if len(mine.Options) > 0 {
		e.blurb = "House rules: " + words.HouseRules(mine.Options) + "."
	}
	if others := words.BriefCompany(mine); others != "" {
		e.blurb += " With " + others + "."
	}
	e.blurb = cells.Truncate(e.blurb, blurbLength)
	if words.StageOf(mine) == words.RematchOffered {
		e.offer = mine.Code
	}
	e.open = func() { s.m.play(s.m.visit.Tables.Resume(mine.Match)) }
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
		place("Rules", "How to play, and how to check the dice.", func() { m.push(newRules(m, engine.Info{})) }),
	}
}

func (s *menu) bind(b *bindings) {
	b.pair(keyUp, keyDown, "move")
	b.add(keyChoose, "pick")
	if levels := s.entries[s.at].levels; levels != nil {
		b.pair(keyLeft, keyRight, pick(slices.Contains(levels, alone), "level or alone", "level"))
	}
	if s.entries[s.at].configurable != nil {
		b.add(keyHouseRules, "house rules")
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
		levels := s.entries[s.at].levels
		s.level = neighbour(levels, offered(levels, s.level), k)
	case keyHouseRules:
		game := s.entries[s.at].configurable
		s.m.push(newSoloForm(s.m, game, offered(opponents(game.Info()), s.level)))
	case keyNo:
		s.m.ok(s.m.visit.Tables.Decline(s.entries[s.at].offer))
		s.m.unfinished.fresh = false
		s.refresh()
	case keyQuit:
		s.m.quitting = true
	default:
		s.move(k, len(s.entries))
	}
}

const (
	// labelWidth and widestLabel bound the room for a cursor and an entry's label.
	labelWidth  = 17
	widestLabel = 26
	// levelWidth is the room for "vs" and a level between arrows.
	levelWidth = 14
	// blurbLength fits one wide row, or two narrow ones.
	blurbLength = 66
	// fewestEntries is how much of the list is shown, whatever else wants the room.
	fewestEntries = 7
	// logoEntries is how much of it goes before the logo.
	logoEntries = 9
)

func (s *menu) draw(c *canvas.Canvas) {
	// The blurb's rows include those of a level's habit.
	logo, indent, blurbRows := s.m.art.Logo, (c.Width-38)/2, 4
	if c.Wide() {
		logo, indent, blurbRows = s.m.art.BigLogo, (c.Width-s.m.art.BigLogo.Width)/2, 2
	}
	notice := ""
	if s.m.visit.Account.Guest() {
		notice = words.GuestNotice
	}
	below := blurbRows + canvas.Height(notice, c.Width)
	if !c.Wide() {
		// The hints take one row or two, and the list must keep still.
		below += max(2-s.m.activeBindings().rows(c.Width), 0)
	}
	listed := min(len(s.entries), logoEntries)
	spare := c.Left() - listed - below - canvas.Height(s.motd, c.Width)
	if spare < logo.Height() {
		logo = s.m.art.Logo
	}
	showLogo := spare >= logo.Height()
	if showLogo {
		spare -= logo.Height() + len(s.entries) - listed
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
	chosen := &s.entries[s.at]
	c.Centre(canvas.Dim, chosen.blurb)
	if chosen.levels != nil {
		level := offered(chosen.levels, s.level)
		line := habit(chosen.habits, level)
		if named := words.Capital(level) + ": " + line; line != "" && level != alone && canvas.Height(named, c.Width) <= blurbRows/2 {
			line = named
		}
		c.Centre(canvas.Blue, line)
	}
	c.SkipTo(end - (below - blurbRows))
	c.Centre(canvas.Orange, notice)
}

func (s *menu) drawEntries(c *canvas.Canvas, indent, rows int) {
	die := s.m.art.Die(canvas.SeatColour(s.at), 6-s.at%6, art.Big)
	from, to := s.window(len(s.entries), rows)
	end := c.Width
	if c.Wide() {
		// Long labels push the list and the die apart.
		indent = max(indent-(s.labelWidth-labelWidth+1)/2, 0)
		end -= indent + die.Width + 1
	}
	for i := from; i < to; i++ {
		e := &s.entries[i]
		// A label gives way to what is said beside it.
		column := max(min(indent+s.labelWidth, end-max(levelWidth, canvas.Width(e.status))), indent+labelWidth)
		if e.long {
			column = max(column, min(indent+canvas.Width(e.label)+3, end-canvas.Width(e.status)))
		}
		style := s.pointOrMore(c.To(indent), i, from, to, len(s.entries))
		c.Clip(style, e.label, column-c.Col()-1).To(column)
		if e.levels != nil {
			level := offered(e.levels, s.level)
			c.Text(canvas.Dim, pick(level == alone, "   ", "vs "))
			drawChoice(c, string(level), i == s.at)
		} else {
			c.Clip(canvas.Green|canvas.Bold, e.status, end-column)
		}
		if c.Wide() && to-from >= die.Height() {
			c.To(c.Width-indent-die.Width).Put(die, i-from)
		}
		c.End()
	}
}
