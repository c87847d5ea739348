package social

import (
	"cmp"
	"slices"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
)

const (
	// MaxBlocks is how many people one player may block.
	MaxBlocks = 200
	// MaxCopiedBlocks is counted apart, so that somebody who unlinks key after key cannot use up their blocker's own.
	MaxCopiedBlocks = 200
)

func countBlocks(blocks []Block) (own, copied int) {
	for _, block := range blocks {
		if block.Copied {
			copied++
		}
	}
	return len(blocks) - copied, copied
}

// Block keeps a player's chat, challenges and quick pairings from the visitor. It returns their name as stored.
func (p *People) Block(name string) (string, error) {
	other, err := p.Other(name)
	if err != nil {
		return "", err
	}
	block := Block{Player: p.Me.Player().ID, Blocked: other.ID}
	err = p.Update(func(tx Tx) error {
		for _, id := range []string{block.Player, block.Blocked} {
			if _, err := account.Active(tx, id); err != nil {
				return err
			}
		}
		blocks, err := tx.Blocks(block.Player)
		if err != nil {
			return err
		}
		own, _ := countBlocks(blocks)
		if own >= MaxBlocks && !slices.ContainsFunc(blocks, func(b Block) bool { return b.Blocked == other.ID }) {
			return fault.Refuse(fault.TooMany, "You have blocked %d people already. Unblock someone first.", MaxBlocks)
		}
		return tx.PutBlock(block)
	})
	if err == nil {
		err = p.Blocked(other.ID)
	}
	return other.Name, p.Report(err)
}

// Unblock undoes Block.
func (p *People) Unblock(name string) (string, error) {
	if p.Me.Guest() {
		return "", fault.NoKey()
	}
	other, err := p.find(name)
	if err == nil {
		err = p.Update(func(tx Tx) error { return tx.DeleteBlock(Block{Player: p.Me.Player().ID, Blocked: other.ID}) })
	}
	if err == nil {
		err = p.Blocked("")
	}
	return other.Name, p.Report(err)
}

// Blocks lists those whom the visitor has blocked.
func (p *People) Blocks() ([]Block, error) {
	me := p.Me.Player().ID
	if me == "" {
		return nil, nil
	}
	blocks, err := p.Store.Blocks(me)
	return blocks, p.Report(err)
}

// CheckMerge refuses a link that would leave one player with more blocks than anyone may have.
func CheckMerge(r Reader, from, into string) error {
	mine, myErr := r.Blocks(from)
	theirs, err := r.Blocks(into)
	own, copied := countBlocks(slices.Concat(mine, theirs))
	if own > MaxBlocks || copied > MaxCopiedBlocks {
		return fault.Refuse(fault.TooMany, "Together you would have more than %d people blocked. Unblock some first.", MaxBlocks)
	}
	return cmp.Or(myErr, err)
}
