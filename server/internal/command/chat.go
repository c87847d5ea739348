package command

import (
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/face/protocol"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/chat"
)

const chatCommand = "chat"

// chat reads the lobby's chat, or says a line in it. The menu then goes on listening.
func (c *call) chat() error {
	if c.lobbyTalk == nil {
		c.lobbyTalk = c.Visit.LobbyTalk()
	}
	talk := c.lobbyTalk
	if len(c.args) > 0 {
		line, err := talk.Say(c.text())
		if err != nil {
			return err
		}
		if c.json {
			c.JSONFace().Chat(line)
		} else if c.greeted {
			c.sayLines(talk.News()...)
		} else {
			c.sayLines(line)
		}
		return nil
	}
	lines := talk.Lines()
	talk.News()
	if c.json {
		c.Emit(struct {
			Mode    chat.Mode   `json:"mode"`
			Phrases []string    `json:"phrases"`
			Lines   []chat.Line `json:"lines"`
		}{talk.Mode(), chat.AllPhrases(), orEmpty(lines)})
		return nil
	}
	if err := talk.CheckOn(); err != nil {
		c.Complain(err)
		return nil
	}
	c.sayLines(lines...)
	if len(lines) == 0 {
		c.Say("Nobody has said anything lately.")
	}
	c.Say(howToTalk(chatCommand, talk.Mode()))
	return nil
}

// sayLines begins each line with its speaker, so that nothing said can pass for the arcade's own words.
func (s *session) sayLines(lines ...chat.Line) {
	for _, line := range lines {
		how := " says"
		if age := s.Visit.Now().Sub(line.At); age > chatIsOld {
			how = " said, " + words.Span(age) + " ago"
		}
		if line.Spectator {
			how = " (watching)" + how
		}
		s.Say(line.Name + how + ": " + line.Text)
	}
}

const chatIsOld = 2 * time.Minute

// howToTalk teaches the word that speaks.
func howToTalk(word string, mode chat.Mode) string {
	if mode == chat.On {
		return "To talk, type " + word + " and your words."
	}
	return "To talk, type " + word + " and one of: " + strings.Join(chat.AllPhrases(), ", ")
}

// splitChat is split for the chat command, whose text has apostrophes and dashes far
// more often than quotes and flags. Only a text that begins with a quote is read as a shell would.
func splitChat(line string) (_ []string, is bool) {
	var flags, text []string
	for _, word := range strings.Fields(line) {
		if slices.Contains([]string{"--json", "--plain", "--help"}, word) {
			flags = append(flags, word)
		} else if word != "--" {
			text = append(text, word)
		}
	}
	first, rest := protocol.FirstWord(strings.Join(text, " "))
	if first != chatCommand {
		return nil, false
	}
	said := strings.Fields(rest)
	if quoted, err := split(rest); err == nil && strings.IndexAny(rest, `"'`) == 0 {
		said = quoted
	}
	return slices.Concat([]string{chatCommand}, flags, []string{"--"}, said), true
}
