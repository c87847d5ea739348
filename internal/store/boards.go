package store

import (
	"errors"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/ranking"
)

func standingFields(s *ranking.Standing) []any {
	return []any{&s.Board, &s.Player, &s.Name, &s.Score, &s.Played, &s.Wins, &s.Rank}
}

func (r reader) Top(board string, limit int) ([]ranking.Standing, error) {
	top, err := all(r.in, standingFields, `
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

func (r reader) Standing(board, player string) (ranking.Standing, error) {
	return one(r.in, standingFields, `
		SELECT s.board, s.player, p.name, s.score, s.played, s.wins,
			(SELECT CAST(1 + COALESCE(SUM(c.players), 0) AS BIGINT) FROM score_counts c WHERE c.board = s.board AND c.score > s.score)
		FROM standings s JOIN players p ON p.id = s.player WHERE s.board = $1 AND s.player = $2`, board, player)
}

func (t tx) PutStanding(s ranking.Standing) error {
	old, err := one(t.in, itself[int64], `SELECT score FROM standings WHERE board = $1 AND player = $2`, s.Board, s.Player)
	first := errors.Is(err, fault.ErrMissing)
	if err != nil && !first {
		return err
	}
	err = t.do(`
		INSERT INTO standings (board, player, score, played, wins) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player, board) DO UPDATE SET score = $3, played = $4, wins = $5`,
		s.Board, s.Player, s.Score, s.Played, s.Wins)
	if err != nil || !first && old == s.Score {
		return err
	}
	if !first {
		if err := t.uncountScore(s.Board, old); err != nil {
			return err
		}
	}
	return t.do(`
		INSERT INTO score_counts (board, score, players) VALUES ($1, $2, 1)
		ON CONFLICT (board, score) DO UPDATE SET players = score_counts.players + 1`, s.Board, s.Score)
}

func (t tx) DeleteStanding(board, player string) error {
	_, err := t.deleteStandings(`board = $1 AND player = $2`, board, player)
	return err
}

func (t tx) DeleteStandings(player string, limit int) (int, error) {
	return t.deleteStandings(`player = $1 AND board IN (SELECT board FROM standings WHERE player = $1 LIMIT $2)`, player, limit)
}

func (t tx) deleteStandings(where string, args ...any) (int, error) {
	gone, err := all(t.in, func(s *ranking.Standing) []any { return []any{&s.Board, &s.Score} },
		`DELETE FROM standings WHERE `+where+` RETURNING board, score`, args...)
	if err != nil {
		return 0, err
	}
	for _, s := range gone {
		if err := t.uncountScore(s.Board, s.Score); err != nil {
			return 0, err
		}
	}
	return len(gone), nil
}

func (t tx) uncountScore(board string, score int64) error {
	shared, err := t.in.exec(`UPDATE score_counts SET players = players - 1 WHERE board = $1 AND score = $2 AND players > 1`, board, score)
	if err != nil || shared > 0 {
		return err
	}
	return t.do(`DELETE FROM score_counts WHERE board = $1 AND score = $2`, board, score)
}
