package table

import (
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// maxLetters is how many are kept for one player. The oldest go first.
const maxLetters = 20

// letter keeps what happened in a player's absence, until they have been told.
type letter struct {
	Player string `json:"-"`
	// Kind is Finished or Declined.
	Kind  ItemKind `json:"kind"`
	Match string   `json:"match"`
	// Code and Game outlast a table that was declined. Sender declined it, and Name is read with it.
	Code   string    `json:"code"`
	Game   string    `json:"game"`
	Sender string    `json:"-"`
	Name   string    `json:"name,omitempty"`
	At     time.Time `json:"at"`
}

// sendLetter keeps word of a table for one of its players.
func sendLetter(tx *db.Tx, kind ItemKind, m *match.Header, player, sender string, now time.Time) error {
	err := tx.Exec(`
		DELETE FROM letters WHERE player = $1 AND match_id NOT IN (
			SELECT match_id FROM letters WHERE player = $1 ORDER BY created DESC, match_id DESC LIMIT $2)`, player, maxLetters-1)
	if err != nil {
		return err
	}
	return tx.Exec(`
		INSERT INTO letters (player, match_id, kind, code, game, sender, created) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (player, match_id) DO NOTHING`,
		player, m.ID, string(kind), m.Code, m.Game.Info().Name, db.OrNull(sender), db.Millis(now))
}

// readLetters lists a player's letters, oldest first.
func readLetters(r db.Reader, player string) ([]letter, error) {
	return db.All(r, func(l *letter) []any {
		return []any{&l.Player, &l.Match, (*string)(&l.Kind), &l.Code, &l.Game, &l.Sender, &l.Name, (*db.Time)(&l.At)}
	}, `
		SELECT l.player, l.match_id, l.kind, l.code, l.game, COALESCE(l.sender, ''), COALESCE(p.name, ''), l.created
		FROM letters l LEFT JOIN players p ON p.id = l.sender WHERE l.player = $1 ORDER BY l.created, l.match_id`, player)
}

// pastItems reads what the caller has missed.
func (t *Tables) pastItems() (past []InboxItem, err error) {
	me := t.owner()
	if me.Player == "" {
		return nil, nil
	}
	letters, err := readLetters(t.DB, me.Player)
	if err != nil {
		return nil, err
	}
	for _, l := range letters {
		item := InboxItem{l.Kind, l.Code, l.Game, l.Name, match.Summary{Match: l.Match, Code: l.Code, Game: l.Game, Status: match.Closed}}
		if l.Kind == Finished {
			header, err := t.service.Stored.Header(t.DB, l.Match)
			if errors.Is(err, fault.ErrMissing) {
				continue
			} else if err != nil {
				return nil, err
			}
			item.Table = header.Summary(me)
		}
		// A link moves a finished match's seats a moment after its letter.
		if item.Table.You >= 0 {
			past = append(past, item)
		}
	}
	return past, nil
}

// Dismiss forgets the items that were only to be told, now that they have been.
func (i *Inbox) Dismiss(items ...InboxItem) error {
	if !slices.ContainsFunc(items, InboxItem.Past) {
		return nil
	}
	defer i.Outdate()
	t := i.tables
	me := t.owner().Player
	err := t.Update(func(tx *db.Tx) error {
		for _, item := range items {
			if !item.Past() {
				continue
			}
			if err := tx.Exec(`DELETE FROM letters WHERE player = $1 AND match_id = $2`, me, item.Table.Match); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		// A notice now would have the first screen try again without end.
		return t.Report(err)
	}
	t.Bus.Publish(seatsTopic(me))
	return nil
}
