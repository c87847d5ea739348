package social

import (
	"slices"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
)

// Count adds a match that has just ended to the head-to-head results of each two players in it.
func Count(tx Writer, m *match.Header) error {
	for i, mine := range m.Seats {
		for j, theirs := range m.Seats {
			if mine.Player == "" || theirs.Player == "" || mine.Player == theirs.Player {
				continue
			}
			result := HeadToHead{Played: 1}
			switch won, lost := slices.Contains(m.Winners, i), slices.Contains(m.Winners, j); {
			case won && !lost:
				result.Wins = 1
			case lost && !won:
				result.Losses = 1
			}
			if err := tx.AddRival(Rival{Player: mine.Player, Rival: theirs.Player, HeadToHead: result, Last: m.Ended}); err != nil {
				return err
			}
		}
	}
	return nil
}

// ClearSome gives a batch of a retired player's blocks and rivals to their heir, or deletes it if they have none.
func ClearSome(tx Writer, player account.Player, limit int) (more bool, err error) {
	// inherit makes a pair the heir's, and says whether it is still one to keep.
	inherit := func(a, b *string) bool {
		for _, id := range []*string{a, b} {
			if *id == player.ID {
				*id = player.Heir
			}
		}
		return player.Heir != "" && *a != *b
	}
	blocks, err := tx.TakeBlocks(player.ID, limit)
	for _, block := range blocks {
		if err == nil && inherit(&block.Player, &block.Blocked) {
			err = tx.PutBlock(block)
		}
	}
	if err != nil || len(blocks) == limit {
		return true, err
	}
	rivals, err := tx.TakeRivals(player.ID, limit)
	for _, rival := range rivals {
		if err == nil && inherit(&rival.Player, &rival.Rival) {
			err = tx.AddRival(rival)
		}
	}
	return len(rivals) == limit, err
}
