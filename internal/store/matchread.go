package store

import (
	"fmt"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall"
)

// A match is read as one row for each seat, in one statement, so that it is
// all of one moment. The log is sent only with the first.
const (
	seatColumns = `SELECT s.seat, COALESCE(s.player, ''), s.guest, s.level, COALESCE(p.name, s.name), s.bot, s.by_hand, s.coached, s.invited,
		m.id, COALESCE(m.code, ''), m.game, m.rules, m.kind, m.status, m.clock, m.created, m.ended,
		m.scores, m.winners, m.previous, m.rematch, m.version, m.deadline, m.pending`
	fromSeats     = ` FROM matches m JOIN seats s ON s.match_id = m.id LEFT JOIN players p ON p.id = s.player `
	selectHeaders = seatColumns + `, '', ''` + fromSeats
	selectMatch   = seatColumns + `, m.seed, CASE s.seat WHEN 0 THEN m.log ELSE '' END` + fromSeats
)

// storedMatch is a match before its text is decoded.
type storedMatch struct {
	hall.Header
	rules                    int
	clock                    int64
	game, pending, seed, log string
}

func (r reader) matches(statement string, args ...any) ([]storedMatch, error) {
	var (
		found  []storedMatch
		m      storedMatch
		seat   hall.Seat
		number int
	)
	fields := []any{
		&number, &seat.Player, &seat.Guest, (*string)(&seat.Level), &seat.Name,
		(*flag)(&seat.Bot), (*flag)(&seat.ByHand), (*flag)(&seat.Coached), (*flag)(&seat.Invited),
		&m.ID, &m.Code, &m.game, &m.rules, (*string)(&m.Kind), (*string)(&m.Status), &m.clock,
		(*instant)(&m.Created), (*instant)(&m.Ended), asJSON[[]int]{&m.Scores}, asJSON[[]int]{&m.Winners},
		&m.Previous, &m.Rematch, &m.Version, (*instant)(&m.Deadline), &m.pending, &m.seed, &m.log,
	}
	err := r.in.query(func(next row) error {
		m = storedMatch{}
		if err := next.Scan(fields...); err != nil {
			return err
		}
		if len(found) == 0 || found[len(found)-1].ID != m.ID {
			found = append(found, m)
		}
		last := &found[len(found)-1]
		last.Seats = append(last.Seats, seat)
		return nil
	}, statement, args...)
	return found, err
}

func (m storedMatch) header() (hall.Header, error) {
	var known bool
	if m.Game, known = games.Find(m.game); !known {
		return m.Header, fmt.Errorf("match %s is of %q, a game that this release lacks", m.ID, m.game)
	}
	m.Clock = time.Duration(m.clock) * time.Millisecond
	if err := decodePending(m.pending, m.Seats); err != nil {
		return m.Header, fmt.Errorf("match %s is damaged: %w", m.ID, err)
	}
	return m.Header, nil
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
	return &hall.Match{Header: header, Seed: seed, Play: play}, nil
}

func (r reader) Match(id string) (*hall.Match, error) {
	found, err := r.matches(selectMatch+`WHERE m.id = $1 ORDER BY s.seat`, text(id))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, hall.ErrMissing
	}
	stored := found[0]
	header, err := stored.header()
	if err != nil {
		return nil, err
	}
	if rules := header.Game.Info().Rules; stored.rules != rules {
		return nil, fmt.Errorf("match %s follows version %d of the rules, and this release plays version %d", id, stored.rules, rules)
	}
	match, err := stored.replay(header)
	if err != nil {
		return nil, fmt.Errorf("match %s is damaged: %w", id, err)
	}
	return match, nil
}

func (r reader) headers(where string, args ...any) ([]hall.Header, error) {
	found, err := r.matches(selectHeaders+where, args...)
	if err != nil {
		return nil, err
	}
	headers := make([]hall.Header, len(found))
	for i, stored := range found {
		if headers[i], err = stored.header(); err != nil {
			return nil, err
		}
	}
	return headers, nil
}

func (r reader) MatchID(code string) (string, error) {
	return one(r.in, itself[string], `SELECT id FROM matches WHERE code = $1`, text(code))
}

func (r reader) Unfinished(player string) ([]hall.Header, error) {
	return r.headers(`WHERE m.id IN (SELECT match_id FROM seats WHERE player = $1 AND ended IS NULL)
		ORDER BY m.created, m.id, s.seat`, player)
}

func (r reader) History(player string, offset, limit int) ([]hall.Header, error) {
	// After a merge a player can hold two seats of a match, which counts once.
	return r.headers(`WHERE m.id IN (SELECT match_id FROM (
			SELECT DISTINCT ended, match_id FROM seats WHERE player = $1 AND ended IS NOT NULL
			ORDER BY ended DESC, match_id DESC LIMIT $2 OFFSET $3) page)
		ORDER BY m.ended DESC, m.id DESC, s.seat`, player, limit, offset)
}

func (r reader) Tables(status hall.Status, limit int) ([]hall.Header, error) {
	return r.headers(`WHERE m.id IN (
			SELECT id FROM matches WHERE kind IN ('public', 'quick') AND status <> 'over' AND status = $1
			ORDER BY created DESC, id DESC LIMIT $2)
		ORDER BY m.created DESC, m.id DESC, s.seat`, string(status), limit)
}
