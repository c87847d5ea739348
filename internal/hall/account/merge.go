package account

import (
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
)

// PreviewMerge says what Merge would do, or why it would refuse.
func (r Registry) PreviewMerge(in db.Reader, from, into Player) (LinkPreview, error) {
	switch {
	case from.ID == into.ID:
		return LinkPreview{}, fault.Refuse(fault.Forbidden, "Both are the same player, %s.", into.Name)
	case from.Roster == Listed && into.Roster != Listed:
		return LinkPreview{}, fault.Refuse(fault.Forbidden, "%s is on the roster and %s is not. Merge them the other way round.", from.Name, into.Name)
	}
	return r.checkMerge(in, from, into)
}

// Merge retires one player in favour of another for an admin, and returns the keys of both.
func (r Registry) Merge(tx *db.Tx, fromID, intoID string) ([]Key, error) {
	from, err := Active(tx, fromID)
	if err != nil {
		return nil, err
	}
	into, err := Active(tx, intoID)
	if err != nil {
		return nil, err
	}
	if _, err := r.PreviewMerge(tx, from, into); err != nil {
		return nil, err
	}
	if err := r.merge(tx, from, into); err != nil {
		return nil, err
	}
	return KeysOf(tx, into.ID)
}

// checkMerge refuses two players who cannot become one, whoever asks.
func (r Registry) checkMerge(in db.Reader, from, into Player) (preview LinkPreview, err error) {
	for _, player := range []Player{from, into} {
		if err := r.checkUnbanned(in, player); err != nil {
			return preview, err
		}
	}
	mine, err := KeysOf(in, from.ID)
	if err != nil {
		return preview, err
	}
	theirs, err := KeysOf(in, into.ID)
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
	merger := Merger{From: from, Into: into}
	err = r.askFeatures(in, &merger)
	preview.Matches = merger.Matches
	return preview, err
}

// askFeatures returns the first refusal of a merger.
func (r Registry) askFeatures(in db.Reader, merger *Merger) error {
	for _, hooks := range r.Hooks {
		if err := hooks.CheckMerge(in, merger); err != nil {
			return err
		}
	}
	return nil
}

// merge retires one player in favour of another, and uses up the link.
func (r Registry) merge(tx *db.Tx, from, into Player) error {
	keys, err := KeysOf(tx, from.ID)
	if err != nil {
		return err
	}
	for _, key := range keys {
		key.Player = into.ID
		if err := putKey(tx, key); err != nil {
			return err
		}
	}
	if err := r.retire(tx, from, into.ID, into.Name); err != nil {
		return err
	}
	into.Hidden = into.Hidden || from.Hidden
	if from.MutedUntil.After(into.MutedUntil) {
		into.MutedUntil = from.MutedUntil
	}
	if from.Roster != "" && into.Roster == "" {
		into.Roster = Renamed
	}
	if err := PutPlayer(tx, into); err != nil {
		return err
	}
	if err := deleteLink(tx, into.ID); err != nil {
		return err
	}
	if err := moveBlocksAgainst(tx, from.ID, into.ID); err != nil {
		return err
	}
	for _, hooks := range r.Hooks {
		if err := hooks.Merge(tx, from.ID, into.ID); err != nil {
			return err
		}
	}
	return nil
}
