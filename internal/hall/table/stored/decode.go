package stored

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/internal/hall/match"
)

// row is a match before its text is decoded. Nothing in it is trusted.
type row struct {
	match.Header
	game                                engine.ID
	clock                               int64
	scores, winners, pending, seed, log string
}

func (m row) header(catalog *engine.Catalog) (_ match.Header, err error) {
	if m.Game, err = catalog.Open(m.game); err != nil {
		return m.Header, err
	}
	m.Clock = time.Duration(m.clock) * time.Millisecond
	err = errors.Join(
		json.Unmarshal([]byte(m.scores), &m.Scores), json.Unmarshal([]byte(m.winners), &m.Winners), decodePending(m.pending, m.Seats))
	if err == nil && m.Status == match.Over {
		m.Resignations, err = decodeResignations(m.log)
	}
	if err == nil {
		err = m.Check()
	}
	if err != nil {
		return m.Header, fmt.Errorf("it is damaged: %w", err)
	}
	return m.Header, nil
}

func (m row) match(catalog *engine.Catalog) (*match.Match, error) {
	header, err := m.header(catalog)
	if err != nil {
		return nil, err
	}
	match, err := m.replay(header)
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return match, nil
}

func (m row) replay(header match.Header) (*match.Match, error) {
	seed, err := dice.ParseSeed(m.seed)
	if err != nil {
		return nil, err
	}
	steps, err := decodeLog(m.log)
	if err != nil {
		return nil, err
	}
	play, err := engine.NewMatch(header.Game, len(header.Seats), seed)
	if header.Daily != "" {
		play, err = engine.NewDaily(header.Game, seed)
	}
	if err != nil {
		return nil, err
	}
	if play, err = play.Replay(steps); err != nil {
		return nil, err
	}
	_, over := play.Position().Result()
	stopped := header.Ruling == match.RuledTooLong && play.TooLong()
	if (over || stopped) != (header.Status == match.Over) {
		return nil, fmt.Errorf("its log is not that of a match that is %s", header.Status)
	}
	if scores := play.Position().Scores(); header.Status == match.Over && !slices.Equal(scores, header.Scores) {
		return nil, fmt.Errorf("its log gives the scores %v, not %v: have the game's rules changed without a new version?", scores, header.Scores)
	}
	for i, seat := range header.Seats {
		if seat.Choice != "" && !slices.Contains(play.Position().Legal(i), seat.Choice) {
			return nil, fmt.Errorf("seat %d has chosen a move that is not legal", i)
		}
	}
	return &match.Match{Header: header, Seed: seed, Play: play}, nil
}
