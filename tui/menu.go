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
	// levels is set for a new game against the computer.
	levels []engine.Level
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
		s.entries = append(s.entries, s.soloEntry(game, unfinished))
	}
	for _, mine := range unfinished {
		if mine.Kind == match.Solo {
			if len(mine.Options) > 0 && mine.Begun {
				s.entries = append(s.entries, s.houseRulesEntry(mine))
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
		s.labelWidth = max(s.labelWidth, min(canvas.Width(e.label)+3, widestLabel))
	}
}

func (s *menu) hide() { s.m.visit.Unfollow(hall.OnlineFeed) }

// levelAmong returns the chosen level, or the usual one for a game that lacks it.
func (s *menu) levelAmong(levels []engine.Level) engine.Level {
	return pick(slices.Contains(levels, s.level), s.level, engine.Classic)
}

func (s *menu) soloEntry(game engine.Game, unfinished []match.Summary) entry {
	info := game.Info()
	e := entry{id: info.Name, label: "Play " + info.Title, blurb: info.Help[0], levels: info.Levels()}
	if canvas.Width(e.blurb) > blurbLength {
		e.blurb = cells.Truncate(info.Title+": "+info.Tagline, blurbLength)
	}
	e.open = func() { s.m.play(s.m.visit.Tables.Solo(game, s.levelAmong(s.entries[s.at].levels))) }
	if len(info.Options) > 0 {
		e.configurable = game
	}
	for _, mine := range unfinished {
		// Until the first move, the level is still worth offering.
		if mine.Kind == match.Solo && mine.Game == info.Name && len(mine.Options) == 0 && mine.Begun {
			e.label, e.levels = "Resume "+info.Title, nil
			e.status = words.Progress(mine)
			e.blurb = fmt.Sprintf("Your game against the %s computer is waiting.", mine.Seats[1].Level)
			e.open = func() { s.m.play(s.m.visit.Tables.Solo(game, "")) }
		}
	}
	return e
}

// houseRulesEntry resumes a game against the computer that is not by the usual rules.
func (s *menu) houseRulesEntry(mine match.Summary) entry {
	return entry{
		id: mine.Match, label: "Resume " + words.TitleOf(s.m.games, mine.Game, mine.Options), status: words.Progress(mine),
		blurb: cells.Truncate(fmt.Sprintf("House rules: %s. The %s computer is waiting.", words.HouseRules(mine.Options), mine.Seats[1].Level), blurbLength),
		open:  func() { s.m.play(s.m.visit.Tables.Resume(mine.Match)) },
	}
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
	if s.entries[s.at].levels != nil {
		b.pair(keyLeft, keyRight, "level")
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
		s.level = neighbour(levels, s.levelAmong(levels), k)
	case keyHouseRules:
		game := s.entries[s.at].configurable
		s.m.push(newSoloForm(s.m, game, s.levelAmong(game.Info().Levels())))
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
)

func (s *menu) draw(c *canvas.Canvas) {
	logo, indent, blurbRows := s.m.art.Logo, (c.Width-38)/2, 2
	if c.Wide() {
		logo, indent, blurbRows = s.m.art.BigLogo, (c.Width-s.m.art.BigLogo.Width)/2, 1
	}
	notice := ""
	if s.m.visit.Account.Guest() {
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
		style := s.pointOrMore(c.To(indent), i, from, to, len(s.entries))
		c.Clip(style, e.label, column-c.Col()-1).To(column)
		if e.levels != nil {
			c.Text(canvas.Dim, "vs ")
			drawChoice(c, string(s.levelAmong(e.levels)), i == s.at)
		} else {
			c.Clip(canvas.Green|canvas.Bold, e.status, end-column)
		}
		if c.Wide() && to-from >= die.Height() {
			c.To(c.Width-indent-die.Width).Put(die, i-from)
		}
		c.End()
	}
}
