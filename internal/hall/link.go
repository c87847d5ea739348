package hall

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"
)

// LinkCode lets one more key join a player, once.
type LinkCode struct {
	Code    string    `json:"code"`
	Expires time.Time `json:"expires"`
}

// LinkPreview is what entering a link code will do: the visit's player, with
// its keys and matches, becomes part of Into.
type LinkPreview struct {
	From    string `json:"from"`
	Into    string `json:"into"`
	Keys    int    `json:"keys"`
	Matches int    `json:"matches"`
}

// hashCode keeps a link code from whoever can read the database.
func hashCode(code string) string {
	sum := sha256.Sum256([]byte(tidyCode(code)))
	return hex.EncodeToString(sum[:])
}

// Link makes a code for another key to enter, and cancels any earlier one.
func (v *Visit) Link() (LinkCode, error) {
	if v.Guest() {
		return LinkCode{}, needsKey()
	}
	h := v.hall
	code := h.newCode(secretLength)
	link := LinkCode{code[:4] + "-" + code[4:8] + "-" + code[8:], h.now().Add(LinkLife)}
	return link, h.safe(v.edit(func(tx Tx, player *Player) error {
		return tx.PutLink(Link{hashCode(code), player.ID, link.Expires})
	}))
}

// PreviewLink says what ConfirmLink would do, and changes nothing.
func (v *Visit) PreviewLink(code string) (preview LinkPreview, err error) {
	err = v.tryLink(func() (err error) {
		_, _, preview, err = v.planLink(v.hall.store, code)
		return err
	})
	return preview, err
}

// ConfirmLink makes the visit's player and the code's one player, under the latter's name.
func (v *Visit) ConfirmLink(code string) error {
	h := v.hall
	return v.tryLink(func() error {
		var keys []Key
		var retired, survivor string
		err := v.store.Update(func(tx Tx) error {
			from, into, _, err := v.planLink(tx, code)
			if err != nil {
				return err
			}
			if err := h.enrol(tx, &from, v.Fingerprint()); err != nil {
				return err
			}
			if err := merge(tx, from, into, h.now()); err != nil {
				return err
			}
			retired, survivor = from.ID, into.ID
			keys, err = tx.Keys(survivor)
			return err
		})
		if err != nil {
			return err
		}
		h.tellKeys(keys)
		v.clearRetired(retired)
		return h.tellTables(survivor)
	})
}

func (v *Visit) tryLink(try func() error) error {
	if v.Guest() {
		return needsKey()
	}
	if err := v.checkPresent(); err != nil {
		return err
	}
	return v.hall.safe(orMissing(v.guess(try), "That link code is wrong, used or expired. Run link on your other key for a new one."))
}

func (v *Visit) planLink(r Reader, code string) (from, into Player, preview LinkPreview, err error) {
	link, err := r.Link(hashCode(code))
	if err == nil && !v.hall.now().Before(link.Expires) {
		err = ErrMissing
	}
	if err == nil {
		into, err = r.Player(link.Player)
	}
	if err == nil {
		from, err = findPlayer(r, v.Fingerprint())
	}
	if err == nil {
		preview, err = v.hall.checkMerge(r, from, into)
	}
	return from, into, preview, err
}

func (h *Hall) checkMerge(r Reader, from, into Player) (LinkPreview, error) {
	preview := LinkPreview{From: from.Name, Into: into.Name}
	if from.ID == into.ID {
		return preview, refuse(Forbidden, "This key is %s already. Enter the code from your other key.", into.Name)
	}
	var sides [2]account
	for i, player := range []Player{from, into} {
		banned, err := h.banned(r, player.ID)
		if err != nil {
			return preview, err
		}
		if banned {
			return preview, refuse(Forbidden, "%s is banned.", player.Name)
		}
		if sides[i], err = readAccount(r, player.ID, versusScope); err != nil {
			return preview, err
		}
	}
	mine, theirs := sides[0], sides[1]
	preview.Keys, preview.Matches = max(len(mine.keys), 1), mine.played()
	if preview.Keys+len(theirs.keys) > maxKeys {
		return preview, refuse(TooMany, "A player has at most %d keys. Unlink one first.", maxKeys)
	}
	for _, seat := range mine.seats {
		if slices.ContainsFunc(theirs.seats, func(s HeldSeat) bool { return s.Match == seat.Match }) {
			return preview, refuse(Forbidden, "You and %s sit at the same table. Finish that match first.", into.Name)
		}
	}
	if len(mine.seats) == 0 {
		return preview, nil
	}
	return preview, countSeats(slices.Concat(mine.seats, theirs.seats)).checkMerged()
}
