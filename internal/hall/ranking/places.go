package ranking

import (
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
)

// rank brings a player's places up to date with some of their board tallies.
func rank(tx *db.Tx, id string, tallies []Tally, now time.Time) error {
	player, err := account.ByID(tx, id)
	if errors.Is(err, fault.ErrMissing) {
		return nil
	} else if err != nil {
		return err
	}
	var ratings []Rating
	if slices.ContainsFunc(tallies, Rated.covers) {
		ratings, err = RatingsOf(tx, id)
		if err != nil {
			return err
		}
	}
	for _, tally := range tallies {
		r, _ := findRating(ratings, tally.TallyKey, now)
		for _, measure := range Measures() {
			if !measure.covers(tally) {
				continue
			}
			board := boardName(measure, tally.TallyKey)
			score, ranked := measure.score(tally, r)
			if ranked && !player.Hidden && !player.Retired {
				p := place{Board: board, Player: id, Score: score, Played: tally.Played, Wins: tally.Wins}
				if measure == Best {
					p.Played, p.Wins = tally.Alone, 0
				}
				err = putPlace(tx, p)
			} else {
				err = deletePlace(tx, board, id)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// openScopes names the boards that can still be looked at. The last stands for every season.
func openScopes(now time.Time) []string {
	return []string{AllTime.scope(now), ThisWeek.scope(now), seasonScope}
}

// refresh brings a player's places on the open boards up to date.
func refresh(tx *db.Tx, id string, now time.Time) error {
	for _, scope := range openScopes(now) {
		tallies, err := TalliesOf(tx, id, scope)
		if err != nil {
			return err
		}
		if err := rank(tx, id, tallies, now); err != nil {
			return err
		}
	}
	return nil
}

// place is a player's row of the standings table. Name and Rank are read with it. Rank is one
// more than the number of rows with a higher score.
type place struct {
	Board  string
	Player string
	Name   string
	Rank   int
	Score  int64
	Played int
	Wins   int
}

func placeFields(p *place) []any {
	return []any{&p.Board, &p.Player, &p.Name, &p.Score, &p.Played, &p.Wins, &p.Rank}
}

// topPlaces lists a board by highest score, then fewest played, then player id.
func topPlaces(r db.Reader, board string, limit int) ([]place, error) {
	top, err := db.All(r, placeFields, `
		SELECT board, player, (SELECT name FROM players WHERE id = player), score, played, wins, 0
		FROM standings WHERE board = $1 ORDER BY score DESC, played, player LIMIT $2`, board, limit)
	for i := range top {
		top[i].Rank = i + 1
		if i > 0 && top[i].Score == top[i-1].Score {
			top[i].Rank = top[i-1].Rank
		}
	}
	return top, err
}

// readPlace takes no longer on a board with more players. It may return fault.ErrMissing.
func readPlace(r db.Reader, board, player string) (place, error) {
	return db.One(r, placeFields, `
		SELECT s.board, s.player, p.name, s.score, s.played, s.wins,
			(SELECT CAST(1 + COALESCE(SUM(c.players), 0) AS BIGINT) FROM score_counts c WHERE c.board = s.board AND c.score > s.score)
		FROM standings s JOIN players p ON p.id = s.player WHERE s.board = $1 AND s.player = $2`, board, player)
}

func putPlace(tx *db.Tx, p place) error {
	old, err := db.Value[int64](tx, `SELECT score FROM standings WHERE board = $1 AND player = $2`, p.Board, p.Player)
	first := errors.Is(err, fault.ErrMissing)
	if err != nil && !first {
		return err
	}
	err = tx.Exec(`
		INSERT INTO standings (board, player, score, played, wins) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player, board) DO UPDATE SET score = $3, played = $4, wins = $5`,
		p.Board, p.Player, p.Score, p.Played, p.Wins)
	if err != nil || !first && old == p.Score {
		return err
	}
	if !first {
		if err := uncountScore(tx, p.Board, old); err != nil {
			return err
		}
	}
	return tx.Exec(`
		INSERT INTO score_counts (board, score, players) VALUES ($1, $2, 1)
		ON CONFLICT (board, score) DO UPDATE SET players = score_counts.players + 1`, p.Board, p.Score)
}

func deletePlace(tx *db.Tx, board, player string) error {
	_, err := deletePlaces(tx, `board = $1 AND player = $2`, board, player)
	return err
}

// deleteSomePlaces deletes some of a player's places, and counts them.
func deleteSomePlaces(tx *db.Tx, player string, limit int) (int, error) {
	return deletePlaces(tx, `player = $1 AND board IN (SELECT board FROM standings WHERE player = $1 LIMIT $2)`, player, limit)
}

func deletePlaces(tx *db.Tx, where string, args ...any) (int, error) {
	gone, err := db.All(tx, func(p *place) []any { return []any{&p.Board, &p.Score} },
		`DELETE FROM standings WHERE `+where+` RETURNING board, score`, args...)
	if err != nil {
		return 0, err
	}
	for _, p := range gone {
		if err := uncountScore(tx, p.Board, p.Score); err != nil {
			return 0, err
		}
	}
	return len(gone), nil
}

func uncountScore(tx *db.Tx, board string, score int64) error {
	shared, err := tx.Change(`UPDATE score_counts SET players = players - 1 WHERE board = $1 AND score = $2 AND players > 1`, board, score)
	if err != nil || shared > 0 {
		return err
	}
	return tx.Exec(`DELETE FROM score_counts WHERE board = $1 AND score = $2`, board, score)
}
