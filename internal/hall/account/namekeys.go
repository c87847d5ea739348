package account

import (
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/text/names"
)

// nameBatch is how many names one transaction renews.
const nameBatch = 500

// RenewNameKeys brings stored names under today's look-alike rules. Of two that
// now look alike, both stay: the second keeps its old key, and has the new one as its twin key.
func (r Registry) RenewNameKeys() error {
	for after := ""; ; {
		outdated, err := db.All(r.DB, playerFields, selectPlayers+`WHERE id > $1 AND key_version < $2 AND retired = 0 ORDER BY id LIMIT $3`,
			after, names.KeyVersion, nameBatch)
		if err != nil || len(outdated) == 0 {
			return err
		}
		if err := r.DB.Update(func(tx *db.Tx) error { return renewKeys(tx, outdated) }); err != nil {
			return err
		}
		after = outdated[len(outdated)-1].ID
	}
}

func renewKeys(tx *db.Tx, players []Player) error {
	for _, p := range players {
		err := tx.Exec(`
			UPDATE players SET key_version = $3,
				name_key = CASE WHEN EXISTS (SELECT 1 FROM players WHERE name_key = $2) THEN name_key ELSE $2 END,
				twin_key = CASE WHEN EXISTS (SELECT 1 FROM players WHERE name_key = $2 AND id <> $1) THEN $2 END
			WHERE id = $1 AND name_key = $4`, p.ID, db.Text(names.Key(p.Name)), names.KeyVersion, p.NameKey)
		if err != nil {
			return err
		}
	}
	return nil
}
