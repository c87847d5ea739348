package tui

import (
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/tui/internal/canvas"
)

// Keys of the key ring.
const (
	keyLink      key = "l"
	keyEnterCode key = "e"
	keyUnlink    key = "u"
)

// keyring lists the player's SSH keys, and links and unlinks them.
type keyring struct {
	base
	cursor
	keys []account.Key
	// link is the line for another device to run, once a code has been made.
	link string
}

func (*keyring) title() (string, string) { return "KEYS", "" }

func (s *keyring) refresh() {
	s.m.readPlayer()
	keys, err := s.m.visit.Account.Keys()
	if !s.m.ok(err) {
		return
	}
	if len(keys) != len(s.keys) {
		// The code has been used, or cancelled.
		s.link = ""
	}
	s.keys = keys
	s.fit(len(keys))
}

func (s *keyring) bind(b *bindings) {
	if s.m.visit.Account.Listed() {
		b.pair(keyUp, keyDown, "move")
		b.add(keyBack, "back")
		return
	}
	b.add(keyLink, "link a device")
	b.add(keyEnterCode, "enter a code")
	if len(s.keys) > 1 {
		b.pair(keyUp, keyDown, "move")
		b.add(keyUnlink, "unlink")
	}
	b.add(keyBack, "back")
}

func (s *keyring) press(k key) {
	m := s.m
	switch k {
	case keyLink:
		if link, err := m.visit.Account.Link(); m.ok(err) {
			s.link = "ssh " + m.visit.Arcade().Address + " link " + link.Code
		}
	case keyEnterCode:
		m.prompt("Type the link code from your other device.", "go on", s.previewLink)
	case keyUnlink:
		fingerprint := s.keys[s.at].Fingerprint
		m.confirm("Unlink "+fingerprint+"? It will come in as a new player.", "unlink", func() {
			m.ok(m.visit.Account.Unlink(fingerprint))
			s.refresh()
		})
	case keyBack:
		m.pop()
	default:
		s.move(k, len(s.keys))
	}
}

func (s *keyring) previewLink(code string) error {
	m := s.m
	preview, err := m.visit.Account.PreviewLink(code)
	if err != nil {
		return err
	}
	m.confirm(words.Link(preview), "link", func() {
		if m.ok(m.visit.Account.ConfirmLink(code)) {
			s.refresh()
			m.messages.tell("Linked. You are " + m.name + ".")
		}
	})
	return nil
}

func (s *keyring) draw(c *canvas.Canvas) {
	// The rows that the list leaves for a link's command, and the columns that a key leaves for "in use".
	const linkRows, markWidth = 7, 11
	blankRowIfWide(c)
	c.Wrap(canvas.Plain, "Each of these keys plays as you.").End()
	from, to := s.window(len(s.keys), c.Left()-linkRows)
	for i := from; i < to; i++ {
		key := s.keys[i]
		c.Clip(s.point(c, i), key.Fingerprint, c.Width-markWidth)
		if c.Wide() {
			c.Space(2).Text(canvas.Dim, key.Added.UTC().Format("2 Jan 2006"))
		}
		if key.Fingerprint == s.m.visit.Account.Fingerprint {
			c.Space(2).Text(canvas.Green|canvas.Bold, "in use")
		}
		c.End()
	}
	c.End()
	if s.m.visit.Account.Listed() {
		c.Wrap(canvas.Dim, "They come from this arcade's roster. To add a device, give the host its public key.")
		return
	}
	if s.link == "" {
		c.Wrap(canvas.Dim, "To be one player on two devices, press l on this one and enter the code on the other.")
		return
	}
	c.Centre(canvas.Plain, "On your other device, within "+words.Span(account.LinkLife)+", run:")
	drawCommand(c, s.link)
	c.Centre(canvas.Orange, "Whoever enters it can play as you.")
}
