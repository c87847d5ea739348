package store

import (
	"slices"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

func (t tx) AddMatch(m *match.Match) error {
	err := t.do(`
		INSERT INTO matches (id, code, game, rules, kind, status, clock, created, ended, scores, winners,
			previous, rematch, seed, version, deadline, pending, ruling, options, first_match, daily, daily_closes, tournament, log)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24)`,
		append(matchValues(m), encodeLog(m.Play.Events(0)))...)
	if err != nil {
		return err
	}
	return t.addSeats(m)
}

func (t tx) SaveMatch(before, after *match.Match) error {
	if onlyMoved(before, after) {
		return saveMove(t.in, before, after)
	}
	err := swapped(t.in.exec(`
		UPDATE matches SET code = $2, game = $3, rules = $4, kind = $5, status = $6, clock = $7, created = $8,
			ended = $9, scores = $10, winners = $11, previous = $12, rematch = $13, seed = $14, version = $15,
			deadline = $16, pending = $17, ruling = $18, options = $19, first_match = $20,
			daily = $21, daily_closes = $22, tournament = $23, log = log || $24
		WHERE id = $1 AND version = $25`,
		append(matchValues(after), newSteps(before, after), before.Version)...))
	if err != nil {
		return err
	}
	if slices.EqualFunc(before.Seats, after.Seats, sameSitter) {
		return t.do(`UPDATE seats SET ended = $2 WHERE match_id = $1`, after.ID, endOf(after))
	}
	if err := t.do(`DELETE FROM seats WHERE match_id = $1`, after.ID); err != nil {
		return err
	}
	return t.addSeats(after)
}

// saveMove stores a change for which onlyMoved holds.
func saveMove(in executor, before, after *match.Match) error {
	return swapped(in.exec(
		`UPDATE matches SET version = $1, deadline = $2, pending = $3, log = log || $4 WHERE id = $5 AND version = $6`,
		after.Version, millis(after.Deadline), encodePending(after.Seats), newSteps(before, after), after.ID, before.Version))
}

// onlyMoved says whether nothing changed but the steps, choices, misses and deadline.
func onlyMoved(a, b *match.Match) bool {
	return a.Status == b.Status && a.Code == b.Code && a.Kind == b.Kind && a.Clock == b.Clock && a.Seed == b.Seed &&
		a.Created.Equal(b.Created) && a.Ended.Equal(b.Ended) && a.Previous == b.Previous && a.Rematch == b.Rematch &&
		slices.Equal(a.Scores, b.Scores) && slices.Equal(a.Winners, b.Winners) &&
		slices.EqualFunc(a.Seats, b.Seats, sameSitter)
}

func sameSitter(a, b match.Seat) bool { return sitter(a) == sitter(b) }

// sitter is the part of a seat that the seats table holds.
func sitter(seat match.Seat) match.Seat {
	seat.Choice, seat.Misses = "", 0
	if seat.Player != "" {
		seat.Name = ""
	}
	return seat
}

func newSteps(before, after *match.Match) string {
	return encodeLog(after.Play.Events(before.Play.Len()))
}

// swapped reads the result of a statement that names a version.
func swapped(rows int64, err error) error {
	if err == nil && rows == 0 {
		return fault.ErrConflict
	}
	return err
}

// matchValues is every column but the log.
func matchValues(m *match.Match) []any {
	game := m.Game.Info().ID()
	return []any{
		m.ID, orNull(m.Code), game.Name, game.Rules, string(m.Kind), string(m.Status), m.Clock.Milliseconds(),
		millis(m.Created), millis(m.Ended), asJSON[[]int]{&m.Scores}, asJSON[[]int]{&m.Winners},
		m.Previous, m.Rematch, m.Seed.String(), m.Version, millis(m.Deadline), encodePending(m.Seats), string(m.Ruling), game.Options,
		m.First, m.Daily, millis(m.DailyCloses), m.Tournament,
	}
}

func endOf(m *match.Match) any {
	if m.Status != match.Over {
		return nil
	}
	return millis(m.Ended)
}

func (t tx) addSeats(m *match.Match) error {
	for number, seat := range m.Seats {
		err := t.do(`
			INSERT INTO seats (match_id, seat, player, guest, level, name, bot, by_hand, coached, invited, host, declined, auto_only, ended,
				earlier_wins, rating, rating_change, decisions, cost, hand_moved, linked)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21)`,
			m.ID, number, orNull(seat.Player), seat.Guest, string(seat.Level), sitter(seat).Name,
			flag(seat.Bot), flag(seat.ByHand), flag(seat.Coached), flag(seat.Invited),
			flag(seat.Host), flag(seat.Declined), flag(seat.AutoOnly), endOf(m), seat.EarlierWins, seat.Rating, seat.RatingChange, seat.Decisions, seat.Cost,
			flag(seat.HandMoved), flag(seat.Linked))
		if err != nil {
			return err
		}
	}
	return nil
}

func (t tx) CheckVersion(id string, version int64) error {
	return swapped(one(t.in, itself[int64], `SELECT COUNT(*) FROM matches WHERE id = $1 AND version = $2`, id, version))
}

func (t tx) DeleteMatch(id string, version int64) error {
	return swapped(t.in.exec(`DELETE FROM matches WHERE id = $1 AND version = $2`, id, version))
}

func (t tx) SetRematch(id, code string) error {
	return t.do(`UPDATE matches SET rematch = $2, version = version + 1 WHERE id = $1`, id, code)
}

func (t tx) ClearDeclined(id string, seat int) error {
	return t.do(`UPDATE seats SET declined = 0 WHERE match_id = $1 AND seat = $2`, id, seat)
}

func (t tx) MarkLinked(player string) error {
	return t.do(`
		UPDATE seats SET linked = 1 WHERE player = $1 AND ended IS NULL
			AND EXISTS (SELECT 1 FROM matches WHERE id = match_id AND kind = 'solo' AND log <> '')`, player)
}

func (t tx) MoveSeats(match, from, to string) error {
	if err := t.do(`UPDATE matches SET version = version + 1 WHERE id = $1`, match); err != nil {
		return err
	}
	return t.do(`UPDATE seats SET player = $3 WHERE match_id = $1 AND player = $2`, match, from, to)
}

func (t tx) ForgetSeats(match, player, name string, keepUntil time.Time) error {
	if err := t.do(`UPDATE seats SET player = NULL, name = $3 WHERE match_id = $1 AND player = $2`, match, player, name); err != nil {
		return err
	}
	const noSeat = `NOT EXISTS (SELECT 1 FROM seats WHERE match_id = $1 AND `
	if gone, err := t.in.exec(`DELETE FROM matches WHERE id = $1 AND `+noSeat+`(player IS NOT NULL OR guest <> ''))`, match); err != nil || gone > 0 {
		return err
	}
	return t.do(`
		UPDATE matches SET version = version + 1,
			deadline = CASE WHEN status = 'over' AND `+noSeat+`player IS NOT NULL) THEN $2 ELSE deadline END
		WHERE id = $1`, match, millis(keepUntil))
}
