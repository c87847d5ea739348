package chat

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
)

// Talk is a visit's part in a conversation. It is for one goroutine, and must be closed.
type Talk struct {
	service *Service
	speaker *account.Caller
	// last is the last line that News returned. It may outlast the Talk, as through a rematch.
	last *int64
	// channels has the one that is spoken in first. It is empty while the host has chat off.
	channels []*channel
	// heard is the last line that News returned of each channel, for their notices come in any order.
	heard map[Channel]int64
}

// Join speaks in the first of some channels, and hears them all. New lines wake the speaker's mailbox.
func (s *Service) Join(speaker *account.Caller, last *int64, channels ...Channel) *Talk {
	t := &Talk{service: s, speaker: speaker, last: last, heard: map[Channel]int64{}}
	if s.mode != Off {
		for _, name := range channels {
			t.channels = append(t.channels, s.listen(name, speaker.Mailbox))
			t.heard[name] = *last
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

// Mode is how much this caller may say. A muted player finds out by trying.
func (t *Talk) Mode() Mode {
	switch {
	case t.channels == nil || t.speaker.Prefs().NoChat:
		return Off
	case t.speaker.Guest():
		return Phrases
	}
	return t.service.mode
}

// Lines returns what the caller may hear, oldest first, as last known if the database is away.
func (t *Talk) Lines() []Line { return t.linesAfter(nil) }

// News returns the Lines that it has not returned before.
func (t *Talk) News() []Line {
	news := t.linesAfter(t.heard)
	for _, line := range news {
		t.heard[line.Channel] = line.ID
		*t.last = max(*t.last, line.ID)
	}
	return news
}

func (t *Talk) linesAfter(last map[Channel]int64) (heard []Line) {
	if t.Mode() == Off {
		return nil
	}
	for _, c := range t.channels {
		lines, _, err := c.lines.Get(0, func() ([]Line, error) { return readLines(t.service.DB, c.name) })
		_ = t.service.Report(err)
		for _, line := range lines {
			if line.ID > last[c.name] && !t.speaker.HasBlocked(line.Player) {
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
	s, me := t.service, t.speaker
	now := s.Now()
	text, err := t.permit(typed, now)
	if err != nil {
		return Line{}, err
	}
	player, err := me.Enrol()
	if err != nil {
		return Line{}, err
	}
	line := Line{Channel: t.channels[0].name, Player: player.ID, Name: player.Name, Text: text, At: now}
	// A guest gets a new name with each connection, so only the address tells guests apart.
	address := me.Network().String()
	who := cmp.Or(line.Player, address)
	if !s.bySpeaker.Allow(who, now) || !s.byAddress.Allow(address, now) {
		return Line{}, fault.Refuse(fault.TooMany, "That is too fast. Wait two seconds and say it again.")
	}
	if err := me.Update(func(tx *db.Tx) error { return addLine(tx, line) }); err != nil {
		return Line{}, s.Report(err)
	}
	s.Bus.Publish(line.Channel.topic())
	if !s.sweepPlanned.Load() {
		// This may be the only line.
		s.Bus.Deliver(SweepTopic)
	}
	return line, nil
}

// CheckOn refuses a caller who can neither hear nor speak, and says why.
func (t *Talk) CheckOn() error {
	switch {
	case t.channels == nil:
		return fault.Refuse(fault.Forbidden, "Chat is off in this arcade.")
	case t.Mode() == Off:
		return fault.Refuse(fault.Forbidden, "You have turned chat off. Turn it on in your settings.")
	}
	return nil
}

// permit returns the text to store, or why the caller may not say it.
func (t *Talk) permit(typed string, now time.Time) (string, error) {
	if err := t.CheckOn(); err != nil {
		return "", err
	}
	if err := t.speaker.Player().CheckUnmuted(now); err != nil {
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
	if t.service.mode == On {
		who = "Guests may say"
	}
	return "", fault.Refuse(fault.Forbidden, "%s only these phrases: %s", who, strings.Join(AllPhrases(), ", "))
}
