package store

import "arcade.example/arcade/internal/hall/chat"

// erasingTx notes that a transaction takes back what a person said or who they
// were, of which the database must then keep no earlier copy.
type erasingTx struct {
	tx
	erased *bool
}

func (t erasingTx) EraseLines(player string) ([]chat.Channel, error) {
	channels, err := t.tx.EraseLines(player)
	if len(channels) > 0 {
		*t.erased = true
	}
	return channels, err
}

func (t erasingTx) DeletePlayer(id string) error {
	*t.erased = true
	return t.tx.DeletePlayer(id)
}
