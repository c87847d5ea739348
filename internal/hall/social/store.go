package social

import (
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
)

// HeadToHead is a player's results against one other, in all games. A match that both won, or neither, is only played.
type HeadToHead struct {
	Played int `json:"played"`
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
}

// Rival is somebody whom Player has met at a table. The store fills in Name.
type Rival struct {
	Player string `json:"-"`
	Rival  string `json:"-"`
	Name   string `json:"name"`
	HeadToHead
	Last time.Time `json:"last"`
}

// Block keeps Blocked's chat, challenges and quick pairings from Player. The store fills in Name.
type Block struct {
	Player  string `json:"-"`
	Blocked string `json:"-"`
	Name    string `json:"name"`
	// Copied marks a block that followed a key which the blocked player unlinked.
	Copied bool `json:"-"`
}

// Reader is what this package reads from the store.
type Reader interface {
	account.Reader
	// HeadToHead is zero for two who have not met.
	HeadToHead(player, rival string) (HeadToHead, error)
	// Rivals lists a player's, the last met first.
	Rivals(player string, limit int) ([]Rival, error)
	// Blocks lists those whom a player has blocked, by name.
	Blocks(player string) ([]Block, error)
	// EitherBlocks says that one of two players has blocked the other.
	EitherBlocks(a, b string) (bool, error)
	Progress(player string) (progress.Record, error)
	History(player string, limit int) ([]match.Header, error)
	Unfinished(player string) ([]match.Header, error)
}

// Writer is what this package writes.
type Writer interface {
	// AddRival adds to the results that are stored for the pair, and keeps the later Last.
	AddRival(rival Rival) error
	// TakeRivals and TakeBlocks delete and return some rows that have the player on either side.
	TakeRivals(player string, limit int) ([]Rival, error)
	TakeBlocks(player string, limit int) ([]Block, error)
	PutBlock(block Block) error
	DeleteBlock(block Block) error
}

// Tx is one transaction.
type Tx interface {
	Reader
	Writer
}
