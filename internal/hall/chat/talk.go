package chat

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/pubsub"
)

// Speaker is what a Talk needs from the visit that holds it.
type Speaker struct {
	Account *account.Account
	Address string
	Mailbox pubsub.Mailbox
	// Update charges the visitor, and refuses one who was thrown out.
	Update Update
	// Blocks says whether the visitor has blocked a player.
	Blocks func(player string) bool
	// Heard is the last line that News returned. It may outlast the Talk, as through a rematch.
	Heard *int64
}

// Talk is a visit's part in a conversation. It is for one goroutine, and must be closed.
type Talk struct {
	service *Service
	speaker Speaker
	// channels has the one that is spoken in first. It is empty while the host has chat off.
	channels []*channel
	// heard is the last line that News returned of each channel, for their notices come in any order.
	heard map[Channel]int64
}

// Join speaks in the first of some channels, and hears them all. New lines wake the speaker's mailbox.
func (s *Service) Join(speaker Speaker, channels ...Channel) *Talk {
	t := &Talk{service: s, speaker: speaker, heard: map[Channel]int64{}}
	if s.config.Mode != Off {
		for _, name := range channels {
			t.channels = append(t.channels, s.listen(name, speaker.Mailbox))
			t.heard[name] = *speaker.Heard
		}
	}
	return t
}

// Close stops listening. It may be called again.
func (t *Talk) Close() {
	for _, c := range t.channels {
		t.service.release(c, t.speaker.Mailbox)
	}
	t.channels = nil
}

// Mode is how much this visitor may say. A muted player finds out by trying.
func (t *Talk) Mode() Mode {
	switch {
	case t.channels == nil || t.speaker.Account.Prefs().NoChat:
		return Off
	case t.speaker.Account.Guest():
		return Phrases
	}
	return t.service.config.Mode
}

// Lines returns what the visitor may hear, oldest first, as last known if the store is away.
func (t *Talk) Lines() []Line { return t.linesAfter(nil) }

// News returns the Lines that it has not returned before.
func (t *Talk) News() []Line {
	news := t.linesAfter(t.heard)
	for _, line := range news {
		t.heard[line.Channel], *t.speaker.Heard = line.ID, max(*t.speaker.Heard, line.ID)
	}
	return news
}

func (t *Talk) linesAfter(last map[Channel]int64) (heard []Line) {
	if t.Mode() == Off {
		return nil
	}
	for _, c := range t.channels {
		lines, _, err := c.lines.Get(0)
		_ = t.service.config.Report(err)
		for _, line := range lines {
			if line.ID > last[c.name] && !t.speaker.Blocks(line.Player) {
				line.Spectator = strings.HasPrefix(string(c.name), string(SpectatorsOf("")))
				heard = append(heard, line)
			}
		}
	}
	slices.SortFunc(heard, func(a, b Line) int { return cmp.Compare(a.ID, b.ID) })
	return heard
}

// Say commits a line, and then tells everyone who listens.
func (t *Talk) Say(typed string) (Line, error) {
	s, me := t.service, t.speaker.Account
	now := s.config.Clock.Now().UTC().Truncate(time.Millisecond)
	text, err := t.permit(typed, now)
	if err == nil {
		err = me.Enrol()
	}
	if err != nil {
		return Line{}, s.config.Report(err)
	}
	player := me.Player()
	line := Line{Channel: t.channels[0].name, Player: player.ID, Name: player.Name, Text: text, At: now}
	// A guest gets a new name with each connection, so only the address tells guests apart.
	who := cmp.Or(line.Player, t.speaker.Address)
	if !s.bySpeaker.Allow(who, now) || !s.byAddress.Allow(t.speaker.Address, now) {
		return Line{}, fault.Refuse(fault.TooMany, "That is too fast. Wait two seconds and say it again.")
	}
	if err := t.speaker.Update(func(tx Writer) error { return tx.AddLine(line, keptByChannel, keptByPlayer) }); err != nil {
		return Line{}, s.config.Report(err)
	}
	s.config.Bus.Publish(line.Channel.topic())
	s.planSweep()
	return line, nil
}

// CheckOn refuses a visitor who can neither hear nor speak, and says why.
func (t *Talk) CheckOn() error {
	switch {
	case t.channels == nil:
		return fault.Refuse(fault.Forbidden, "Chat is off in this arcade.")
	case t.Mode() == Off:
		return fault.Refuse(fault.Forbidden, "You have turned chat off. Turn it on in your settings.")
	}
	return nil
}

// permit returns the text to store, or why the visitor may not say it.
func (t *Talk) permit(typed string, now time.Time) (string, error) {
	if err := cmp.Or(t.CheckOn(), t.speaker.Account.Player().CheckUnmuted(now)); err != nil {
		return "", err
	}
	text, err := clean(typed)
	if err != nil || t.Mode() == On {
		return text, err
	}
	if known, is := phrase(text); is {
		return known, nil
	}
	who := "This arcade allows"
	if t.service.config.Mode == On {
		who = "Guests may say"
	}
	return "", fault.Refuse(fault.Forbidden, "%s only these phrases: %s", who, strings.Join(AllPhrases(), ", "))
}
