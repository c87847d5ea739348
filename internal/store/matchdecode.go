package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall"
)

// storedMatch is a match before its text is decoded. Nothing in it is trusted.
type storedMatch struct {
	hall.Header
	rules                                     int
	clock                                     int64
	game, scores, winners, pending, seed, log string
}

func (m storedMatch) header() (hall.Header, error) {
	var known bool
	if m.Game, known = games.Find(m.game); !known {
		return m.Header, fmt.Errorf("it is of %.40q, a game that this release lacks", m.game)
	}
	if rules := m.Game.Info().Rules; m.rules != rules {
		return m.Header, fmt.Errorf("it follows version %d of the rules, and this release plays version %d", m.rules, rules)
	}
	m.Clock = time.Duration(m.clock) * time.Millisecond
	err := errors.Join(
		json.Unmarshal([]byte(m.scores), &m.Scores), json.Unmarshal([]byte(m.winners), &m.Winners), decodePending(m.pending, m.Seats))
	if err == nil && m.Status == hall.Over {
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

func (m storedMatch) match() (*hall.Match, error) {
	header, err := m.header()
	if err != nil {
		return nil, err
	}
	match, err := m.replay(header)
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return match, nil
}

func (m storedMatch) replay(header hall.Header) (*hall.Match, error) {
	seed, err := dice.ParseSeed(m.seed)
	if err != nil {
		return nil, err
	}
	steps, err := decodeLog(m.log)
	if err != nil {
		return nil, err
	}
	play, err := engine.NewMatch(header.Game, len(header.Seats), seed)
	if err != nil {
		return nil, err
	}
	if play, err = play.Replay(steps); err != nil {
		return nil, err
	}
	if _, over := play.Position().Result(); over != (header.Status == hall.Over) {
		return nil, fmt.Errorf("its log is not that of a match that is %s", header.Status)
	}
	for i, seat := range header.Seats {
		if seat.Choice != "" && !slices.Contains(play.Position().Legal(i), seat.Choice) {
			return nil, fmt.Errorf("seat %d has chosen a move that is not legal", i)
		}
	}
	return &hall.Match{Header: header, Seed: seed, Play: play}, nil
}
