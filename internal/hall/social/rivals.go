package social

import (
	"math"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/table"
)

// HeadToHead is a player's results against one other, in all games. A match that both won, or neither, is only played.
type HeadToHead struct {
	Played int `json:"played"`
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
}

// Rival is somebody whom Player has met at a table. Name is read with it.
type Rival struct {
	Player string `json:"-"`
	Rival  string `json:"-"`
	Name   string `json:"name"`
	HeadToHead
	Last time.Time `json:"last"`
}

// Hooks keeps the rivals.
func Hooks() table.Hooks { return hooks{} }

type hooks struct{ table.NoHooks }

// Settle adds a match to the head-to-head results of each two players for whom it counts.
func (hooks) Settle(m *table.Result) func(*db.Tx) error {
	counts := func(seat int) bool { return m.Seats[seat].Player != "" && m.CountsFor(seat) }
	return func(tx *db.Tx) error {
		for i, mine := range m.Seats {
			for j, theirs := range m.Seats {
				if mine.Player == theirs.Player || !counts(i) || !counts(j) {
					continue
				}
				rival := Rival{Player: mine.Player, Rival: theirs.Player, HeadToHead: resultBetween(m.Winners, i, j), Last: m.Ended}
				if err := addRival(tx, rival); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

func resultBetween(winners []int, mine, theirs int) HeadToHead {
	result := HeadToHead{Played: 1}
	switch won, lost := slices.Contains(winners, mine), slices.Contains(winners, theirs); {
	case won && !lost:
		result.Wins = 1
	case lost && !won:
		result.Losses = 1
	}
	return result
}

func (hooks) Clear(tx *db.Tx, retired account.Player) (more bool, err error) {
	rivals, err := db.All(tx, rivalFields, `
		DELETE FROM rivals WHERE (player, rival) IN (SELECT player, rival FROM rivals WHERE player = $1 OR rival = $1 LIMIT $2)
		RETURNING player, rival, '', played, wins, losses, met`, retired.ID, account.BatchRows)
	if err != nil {
		return false, err
	}
	for _, rival := range rivals {
		if !retired.Inherit(&rival.Player, &rival.Rival) {
			continue
		}
		if err := addRival(tx, rival); err != nil {
			return false, err
		}
	}
	return len(rivals) == account.BatchRows, nil
}

func (hooks) Export(r db.Reader, player string) ([]account.Section, error) {
	rivals, err := readRivals(r, player, math.MaxInt32)
	return []account.Section{account.List("rivals", rivals)}, err
}

func rivalFields(r *Rival) []any {
	return []any{&r.Player, &r.Rival, &r.Name, &r.Played, &r.Wins, &r.Losses, (*db.Time)(&r.Last)}
}

// ReadHeadToHead is zero for two who have not met.
func ReadHeadToHead(r db.Reader, player, rival string) (HeadToHead, error) {
	return db.One(r, func(h *HeadToHead) []any { return []any{&h.Played, &h.Wins, &h.Losses} }, `
		SELECT COALESCE(MAX(played), 0), COALESCE(MAX(wins), 0), COALESCE(MAX(losses), 0)
		FROM rivals WHERE player = $1 AND rival = $2`, player, rival)
}

// readRivals lists a player's rivals, the last met first.
func readRivals(r db.Reader, player string, limit int) ([]Rival, error) {
	return db.All(r, rivalFields, `
		SELECT r.player, r.rival, p.name, r.played, r.wins, r.losses, r.met FROM rivals r JOIN players p ON p.id = r.rival
		WHERE r.player = $1 AND p.retired = 0 ORDER BY r.met DESC, r.rival DESC LIMIT $2`, player, limit)
}

// addRival adds to the results that are stored for the pair, and keeps the later Last.
func addRival(tx *db.Tx, r Rival) error {
	return tx.Exec(`
		INSERT INTO rivals (player, rival, played, wins, losses, met) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (player, rival) DO UPDATE SET played = rivals.played + $3, wins = rivals.wins + $4, losses = rivals.losses + $5,
			met = CASE WHEN rivals.met > $6 THEN rivals.met ELSE $6 END`,
		r.Player, r.Rival, r.Played, r.Wins, r.Losses, db.Millis(r.Last))
}
