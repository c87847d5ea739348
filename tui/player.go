package tui

import (
	"fmt"
	"strconv"
	"strings"

	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/tui/internal/canvas"
)

// Keys of another player's profile.
const (
	keyChallenge key = "c enter"
	keyBlock     key = "b"
)

// playerPage is somebody's profile, as the viewer sees it. It is read on coming into view, and not at each notice.
type playerPage struct {
	base
	social.Profile
	// hidden is set while another screen is on top.
	hidden bool
}

func (m *Model) showPlayer(name string) { m.ok(m.openPlayer(name)) }

func (m *Model) openPlayer(name string) error {
	profile, err := m.visit.People.Profile(name)
	if err == nil {
		m.push(&playerPage{base: base{m}, Profile: profile})
	}
	return err
}

func (*playerPage) title() (string, string) { return "PLAYER", "" }

func (s *playerPage) hide() { s.hidden = true }

func (s *playerPage) refresh() {
	if s.hidden {
		s.hidden = false
		s.read()
	}
}

func (s *playerPage) read() {
	if profile, err := s.m.visit.People.Profile(s.Name); s.m.ok(err) {
		s.Profile = profile
	}
}

func (s *playerPage) bind(b *bindings) {
	reachable := !s.You && !s.Guest && !s.m.visit.Account.Guest()
	if reachable && !s.Blocked {
		b.main(keyChallenge, "challenge")
	}
	if len(s.Playing) > 0 && !s.You {
		b.add(keyWatch, "watch")
	}
	if reachable {
		b.add(keyBlock, pick(s.Blocked, "unblock", "block"))
	}
	b.add(keyBack, "back")
}

func (s *playerPage) press(k key) {
	m := s.m
	switch {
	case k == keyChallenge:
		m.push(newChallengeForm(m, s.Name))
	case k == keyWatch:
		m.play(m.visit.Tables.Watch(s.Playing[0].Code))
	case k == keyBlock && s.Blocked:
		s.changeBlock(m.visit.Account.Unblock)
	case k == keyBlock:
		m.confirm("Block "+s.Name+"? You get no chat, challenge, quick match or arena game from them.", "block", func() { s.changeBlock(m.visit.People.Block) })
	default:
		m.pop()
	}
}

func (s *playerPage) changeBlock(change func(name string) (string, error)) {
	if _, err := change(s.Name); s.m.ok(err) {
		s.read()
	}
}

func (s *playerPage) draw(c *canvas.Canvas) {
	breathe(c)
	c.Text(canvas.Blue|canvas.Bold, s.Name).Space(2).Text(pick(s.Online, canvas.Green, canvas.Dim), words.Whereabouts(s.Profile))
	c.Text(canvas.Red|canvas.Bold, pick(s.Blocked, " (blocked)", "")).End()
	switch {
	case s.Guest:
		c.End().Wrap(canvas.Plain, "A guest has no key, so there is no record, and nobody to challenge or block.")
		return
	case s.You:
		c.Wrap(canvas.Dim, "This is how others see you.")
	case s.m.visit.Account.Guest():
		c.Wrap(canvas.Orange, "To challenge someone, come with an SSH key.")
	default:
		c.Wrap(canvas.Gold|canvas.Bold, words.HeadToHead(s.Name, s.HeadToHead))
	}
	if len(s.Playing) > 0 {
		table := s.Playing[0]
		c.Text(canvas.Green, "Playing "+words.TitleOf(s.m.games, table.Game, table.Options)+" against "+words.BriefCompany(table)).End()
	}
	if len(s.Badges) > 0 {
		c.Text(canvas.Gold, "★ "+strconv.Itoa(len(s.Badges))+": "+strings.Join(s.Badges, ", ")).End()
	}
	s.drawRecord(c.End())
	drawHeading(c.End(), "Lately")
	if len(s.Recent) == 0 {
		c.Text(canvas.Dim, "No finished games yet.").End()
	}
	for _, past := range s.Recent {
		style, result := pick(past.Won(), canvas.Green, canvas.Plain), words.Capital(words.Met(s.m.games, past))
		if c.Wide() {
			ago := words.Span(s.m.visit.Now().Sub(past.Ended)) + " ago"
			c.Clip(style, result, c.Width-len(ago)-1).Right(canvas.Dim, ago, c.Width).End()
			continue
		}
		// The end names the opponent, so fewer results are shown, but whole.
		const hang = 2
		first, rest := canvas.Break(result, c.Width)
		if 1+canvas.Height(rest, c.Width-hang) > c.Left() {
			return
		}
		if c.Text(style, first).End(); rest != "" {
			c.To(hang).Wrap(style, rest)
		}
	}
}

func (s *playerPage) drawRecord(c *canvas.Canvas) {
	step := pick(c.Wide(), 16, 10)
	row := func(style canvas.Style, game, rating, people, computer string) {
		c.Clip(style, game, step).Right(style, rating, 2*step-3).Right(style, people, 3*step-3).Right(style, computer, 4*step-2).End()
	}
	row(canvas.Violet|canvas.Bold, "Won-lost", "Rating", pick(c.Wide(), "vs people", "People"), pick(c.Wide(), "vs computer", "Computer"))
	for _, game := range s.m.games.Games() {
		info := game.Info()
		r := s.Games[info.Name]
		people := r.Versus[ranking.People]
		row(canvas.Plain, info.Title, shortRating(r.Rating),
			fmt.Sprintf("%d-%d", people.Wins, people.Losses), fmt.Sprintf("%d-%d", r.Wins-people.Wins, r.Losses-people.Losses))
	}
}

// shortRating marks a provisional rating with a question mark.
func shortRating(r *ranking.RatingView) string {
	if r == nil {
		return "none"
	}
	return fmt.Sprint(r.Value, pick(r.Provisional, "?", ""))
}
