package ranking

import (
	"errors"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
)

// Standing is a row of a board. Name and Rank are read with it. Rank is one
// more than the number of rows with a higher score.
type Standing struct {
	Board  string
	Player string
	Name   string
	Rank   int
	Score  int64
	Played int
	Wins   int
}

func standingFields(s *Standing) []any {
	return []any{&s.Board, &s.Player, &s.Name, &s.Score, &s.Played, &s.Wins, &s.Rank}
}

// topStandings lists a board by highest score, then fewest played, then player id.
func topStandings(r db.Reader, board string, limit int) ([]Standing, error) {
	top, err := db.All(r, standingFields, `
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

// readStanding takes no longer on a board with more players. It may return fault.ErrMissing.
func readStanding(r db.Reader, board, player string) (Standing, error) {
	return db.One(r, standingFields, `
		SELECT s.board, s.player, p.name, s.score, s.played, s.wins,
			(SELECT CAST(1 + COALESCE(SUM(c.players), 0) AS BIGINT) FROM score_counts c WHERE c.board = s.board AND c.score > s.score)
		FROM standings s JOIN players p ON p.id = s.player WHERE s.board = $1 AND s.player = $2`, board, player)
}

func putStanding(tx *db.Tx, s Standing) error {
	old, err := db.Value[int64](tx, `SELECT score FROM standings WHERE board = $1 AND player = $2`, s.Board, s.Player)
	first := errors.Is(err, fault.ErrMissing)
	if err != nil && !first {
		return err
	}
	err = tx.Exec(`
		INSERT INTO standings (board, player, score, played, wins) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player, board) DO UPDATE SET score = $3, played = $4, wins = $5`,
		s.Board, s.Player, s.Score, s.Played, s.Wins)
	if err != nil || !first && old == s.Score {
		return err
	}
	if !first {
		if err := uncountScore(tx, s.Board, old); err != nil {
			return err
		}
	}
	return tx.Exec(`
		INSERT INTO score_counts (board, score, players) VALUES ($1, $2, 1)
		ON CONFLICT (board, score) DO UPDATE SET players = score_counts.players + 1`, s.Board, s.Score)
}

func deleteStanding(tx *db.Tx, board, player string) error {
	_, err := deleteStandings(tx, `board = $1 AND player = $2`, board, player)
	return err
}

// deleteSomeStandings deletes some of a player's, and counts them.
func deleteSomeStandings(tx *db.Tx, player string, limit int) (int, error) {
	return deleteStandings(tx, `player = $1 AND board IN (SELECT board FROM standings WHERE player = $1 LIMIT $2)`, player, limit)
}

func deleteStandings(tx *db.Tx, where string, args ...any) (int, error) {
	gone, err := db.All(tx, func(s *Standing) []any { return []any{&s.Board, &s.Score} },
		`DELETE FROM standings WHERE `+where+` RETURNING board, score`, args...)
	if err != nil {
		return 0, err
	}
	for _, s := range gone {
		if err := uncountScore(tx, s.Board, s.Score); err != nil {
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
