package store

import (
	"cmp"
	"errors"
	"math"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// A match is read as one row for each seat, in one statement, so that it is
// all of one moment. The log is sent only with the first, and in a list only
// if somebody resigned.
const (
	seatColumns = `SELECT s.seat, COALESCE(s.player, ''), s.guest, s.level, COALESCE(p.name, s.name),
		s.bot, s.by_hand, s.coached, s.invited, s.host, s.declined, s.auto_only, s.earlier_wins, s.rating, s.rating_change, s.decisions, s.cost,
		s.hand_moved, s.linked,
		m.id, COALESCE(m.code, ''), m.game, m.rules, m.options, m.kind, m.status, m.clock, m.created, m.ended,
		m.scores, m.winners, m.ruling, m.previous, m.rematch, m.first_match, m.daily, m.daily_closes, m.tournament, m.version, m.deadline, m.pending`
	fromSeats     = ` FROM matches m JOIN seats s ON s.match_id = m.id LEFT JOIN players p ON p.id = s.player `
	selectHeaders = seatColumns + `, '', CASE WHEN s.seat = 0 AND m.status = 'over' AND m.log LIKE '%resign%' THEN m.log ELSE '' END` + fromSeats
	selectMatch   = seatColumns + `, m.seed, CASE s.seat WHEN 0 THEN m.log ELSE '' END` + fromSeats
)

func (r reader) matches(statement string, args ...any) ([]storedMatch, error) {
	var (
		found  []storedMatch
		m      storedMatch
		seat   match.Seat
		number int
	)
	fields := []any{
		&number, &seat.Player, &seat.Guest, (*string)(&seat.Level), &seat.Name,
		(*flag)(&seat.Bot), (*flag)(&seat.ByHand), (*flag)(&seat.Coached), (*flag)(&seat.Invited),
		(*flag)(&seat.Host), (*flag)(&seat.Declined), (*flag)(&seat.AutoOnly), &seat.EarlierWins, &seat.Rating, &seat.RatingChange,
		&seat.Decisions, &seat.Cost, (*flag)(&seat.HandMoved), (*flag)(&seat.Linked),
		&m.ID, &m.Code, &m.game.Name, &m.game.Rules, &m.game.Options, (*string)(&m.Kind), (*string)(&m.Status), &m.clock,
		(*instant)(&m.Created), (*instant)(&m.Ended), &m.scores, &m.winners, (*string)(&m.Ruling),
		&m.Previous, &m.Rematch, &m.First, &m.Daily, (*instant)(&m.DailyCloses), &m.Tournament,
		&m.Version, (*instant)(&m.Deadline), &m.pending, &m.seed, &m.log,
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

func (r reader) Match(id string) (*match.Match, error) {
	found, err := r.matches(selectMatch+`WHERE m.id = $1 ORDER BY s.seat`, text(id))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		_, err := one(r.in, itself[string], `SELECT id FROM matches WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = $1)`, text(id))
		if err != nil {
			return nil, err
		}
		return nil, r.aside.add(id, errors.New("it is damaged: it has no seats"))
	}
	match, err := found[0].match(r.games)
	if err != nil {
		return nil, r.aside.add(id, err)
	}
	r.aside.remove(id)
	return match, nil
}

// headers lists the matches that can be shown, and counts all that were found.
func (r reader) headers(where string, args ...any) (headers []match.Header, found int, err error) {
	matches, err := r.matches(selectHeaders+where, args...)
	for _, stored := range matches {
		if header, err := stored.header(r.games); err != nil {
			_ = r.aside.add(stored.ID, err) // the rest of the list stands
		} else if header.Status == match.Over || !r.aside.has(header.ID) {
			headers = append(headers, header)
		}
	}
	return headers, len(matches), err
}

func (r reader) Header(id string) (match.Header, error) {
	headers, _, err := r.headers(`WHERE m.id = $1 ORDER BY s.seat`, text(id))
	if len(headers) == 0 {
		return match.Header{}, cmp.Or(err, fault.ErrMissing)
	}
	return headers[0], err
}

func (r reader) MatchID(code string) (string, error) {
	return one(r.in, itself[string], `SELECT id FROM matches WHERE code = $1`, text(code))
}

func (r reader) Unfinished(player string) ([]match.Header, error) {
	headers, _, err := r.headers(`WHERE m.id IN (SELECT match_id FROM seats WHERE player = $1 AND ended IS NULL)
		ORDER BY m.created, m.id, s.seat`, player)
	return headers, err
}

func (r reader) HeldSeats(player string) ([]match.HeldSeat, error) {
	held, err := all(r.in, func(s *match.HeldSeat) []any {
		return []any{&s.Match, &s.Game.Name, &s.Game.Rules, &s.Game.Options, (*string)(&s.Kind), (*string)(&s.Status), (*flag)(&s.Invited), &s.Daily, (*flag)(&s.Alone)}
	}, `
		SELECT m.id, m.game, m.rules, m.options, m.kind, m.status, s.invited, m.daily,
			(SELECT 1 - COUNT(*) FROM seats WHERE match_id = m.id AND seat = 1)
		FROM seats s JOIN matches m ON m.id = s.match_id
		WHERE s.player = $1 AND s.ended IS NULL ORDER BY m.created, m.id`, player)
	for i := range held {
		held[i].SetAside = r.aside.has(held[i].Match)
	}
	return held, err
}

// After a merge a player can hold two seats of a match, which counts once.
const selectFinished = `SELECT DISTINCT ended, match_id FROM seats
	WHERE player = $1 AND ended IS NOT NULL AND (ended, match_id) < ($2, $3) ORDER BY ended DESC, match_id DESC LIMIT $4`

func (r reader) Finished(player string, after match.Ending, limit int) ([]match.Ending, error) {
	ended := millis(after.At)
	if after.Match == "" {
		ended = math.MaxInt64
	}
	return all(r.in, func(e *match.Ending) []any { return []any{(*instant)(&e.At), &e.Match} }, selectFinished, player, ended, after.Match, limit)
}

func (r reader) History(player string, limit int) ([]match.Header, error) {
	return fillList(limit, func(limit int) ([]match.Header, int, error) {
		return r.headers(`WHERE m.id IN (SELECT match_id FROM (`+selectFinished+`) page)
			ORDER BY m.ended DESC, m.id DESC, s.seat`, player, int64(math.MaxInt64), "", limit)
	})
}

// inLobby is the condition of the index matches_in_lobby.
const inLobby = `kind IN ('public', 'quick') AND status <> 'over'`

func (r reader) Tables(status match.Status, limit int) ([]match.Header, error) {
	return fillList(limit, func(limit int) ([]match.Header, int, error) {
		return r.headers(`WHERE m.id IN (SELECT id FROM matches WHERE `+inLobby+` AND status = $1
				AND (status = 'playing' OR EXISTS (SELECT 1 FROM seats WHERE match_id = id AND player IS NULL AND name = ''))
				ORDER BY created DESC, id DESC LIMIT $2)
			ORDER BY m.created DESC, m.id DESC, s.seat`, string(status), limit)
	})
}

func (r reader) Results(limit int) ([]match.Header, error) {
	headers, _, err := r.headers(`WHERE m.id IN (
			SELECT id FROM matches WHERE kind IN ('public', 'quick') AND status = 'over' AND ruling NOT IN ('no_move', 'too_long')
			ORDER BY ended DESC, id DESC LIMIT $1)
		ORDER BY m.ended DESC, m.id DESC, s.seat`, limit)
	return headers, err
}

func (r reader) QuickTables(game string, since time.Time) ([]match.Header, error) {
	headers, _, err := r.headers(`WHERE m.id IN (
			SELECT id FROM matches WHERE `+inLobby+` AND status = 'waiting' AND created > $2 AND kind = 'quick' AND game = $1)
		ORDER BY m.created, m.id, s.seat`, game, millis(since))
	return headers, err
}
