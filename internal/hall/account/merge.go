package account

import (
	"arcade.example/arcade/internal/fault"
)

// PreviewMerge says what Merge would do, or why it would refuse.
func PreviewMerge(r Checks, from, into Player) (LinkPreview, error) {
	switch {
	case from.ID == into.ID:
		return LinkPreview{}, fault.Refuse(fault.Forbidden, "Both are the same player, %s.", into.Name)
	case from.Roster == Listed && into.Roster != Listed:
		return LinkPreview{}, fault.Refuse(fault.Forbidden, "%s is on the roster and %s is not. Merge them the other way round.", from.Name, into.Name)
	}
	return checkMerge(r, from, into)
}

// Merge retires one player in favour of another for an admin, and returns the keys of both.
func Merge(tx Tx, fromID, intoID string) ([]Key, error) {
	from, err := Active(tx, fromID)
	if err != nil {
		return nil, err
	}
	into, err := Active(tx, intoID)
	if err != nil {
		return nil, err
	}
	if _, err := PreviewMerge(tx, from, into); err != nil {
		return nil, err
	}
	if err := merge(tx, from, into); err != nil {
		return nil, err
	}
	return tx.Keys(into.ID)
}

// checkMerge refuses two players who cannot become one, whoever asks.
func checkMerge(r Checks, from, into Player) (preview LinkPreview, err error) {
	for _, player := range []Player{from, into} {
		if err := r.CheckUnbanned(player); err != nil {
			return preview, err
		}
	}
	mine, err := r.Keys(from.ID)
	if err != nil {
		return preview, err
	}
	theirs, err := r.Keys(into.ID)
	if err != nil {
		return preview, err
	}
	preview = LinkPreview{From: from.Name, Into: into.Name, Keys: len(mine)}
	if from.ID == "" {
		preview.Keys = 1
	}
	// A roster has its own limit, and leaves its player with only the keys that it lists.
	if into.Roster != Listed && preview.Keys+len(theirs) > maxKeys {
		return preview, fault.Refuse(fault.TooMany, "A player has at most %d keys. Unlink one first.", maxKeys)
	}
	preview.Matches, err = r.CheckMerge(from, into)
	return preview, err
}

// merge retires one player in favour of another, and uses up the link.
func merge(tx Tx, from, into Player) error {
	keys, err := tx.Keys(from.ID)
	if err != nil {
		return err
	}
	for _, key := range keys {
		key.Player = into.ID
		if err := tx.PutKey(key); err != nil {
			return err
		}
	}
	if err := retire(tx, from, into.ID, into.Name); err != nil {
		return err
	}
	into.Hidden = into.Hidden || from.Hidden
	if from.MutedUntil.After(into.MutedUntil) {
		into.MutedUntil = from.MutedUntil
	}
	if from.Roster != "" && into.Roster == "" {
		into.Roster = Renamed
	}
	if err := tx.PutPlayer(into); err != nil {
		return err
	}
	if err := tx.DeleteLink(into.ID); err != nil {
		return err
	}
	if err := tx.MoveBlocksAgainst(from.ID, into.ID); err != nil {
		return err
	}
	return tx.Merge(from.ID, into.ID)
}
