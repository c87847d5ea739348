package account

import (
	"cmp"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/codes"
)

// LinkLife is how long a link code works.
const LinkLife = 10 * time.Minute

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

// Link makes a code for another key to enter, and cancels any earlier one.
func (a *Account) Link() (LinkCode, error) {
	if a.Guest() {
		return LinkCode{}, fault.NoKey()
	}
	code := a.registry.Codes.Code(codes.SecretLength)
	link := LinkCode{codes.Grouped(code), a.registry.Now().Add(LinkLife)}
	return link, a.registry.Report(a.edit(func(tx Tx, player *Player) error {
		if err := player.CheckUnlisted(); err != nil {
			return err
		}
		return tx.PutLink(Link{codes.Hash(code), player.ID, link.Expires})
	}))
}

// PreviewLink says what ConfirmLink would do, and changes nothing.
func (a *Account) PreviewLink(code string) (preview LinkPreview, err error) {
	err = a.tryLink(func() (err error) {
		_, _, preview, err = a.planLink(a.registry.Store, code)
		return err
	})
	return preview, err
}

// ConfirmLink makes the visit's player and the code's one player, under the latter's name.
func (a *Account) ConfirmLink(code string) error {
	return a.tryLink(func() error {
		var keys []Key
		var retired, survivor string
		err := a.visitor.Update(func(tx Tx) error {
			from, into, _, err := a.planLink(tx, code)
			if err != nil {
				return err
			}
			if err := a.registry.enrol(tx, &from, a.Fingerprint()); err != nil {
				return err
			}
			if err := merge(tx, from, into); err != nil {
				return err
			}
			retired, survivor = from.ID, into.ID
			keys, err = tx.Keys(survivor)
			return err
		})
		if err != nil {
			return err
		}
		a.Finish(retired, keys)
		return a.registry.Renamed(survivor)
	})
}

func (a *Account) tryLink(try func() error) error {
	if a.Guest() {
		return fault.NoKey()
	}
	if err := a.visitor.CheckPresent(); err != nil {
		return err
	}
	return a.registry.Report(fault.OrMissing(a.visitor.Guess(try), "That link code is wrong, used or expired. Run link on your other key for a new one."))
}

func (a *Account) planLink(r Checks, code string) (from, into Player, preview LinkPreview, err error) {
	link, err := r.Link(codes.Hash(code))
	if err == nil && !a.registry.Now().Before(link.Expires) {
		err = fault.ErrMissing
	}
	if err == nil {
		into, err = r.Player(link.Player)
	}
	if err == nil {
		from, err = Find(r, a.Fingerprint())
	}
	if err == nil {
		preview, err = checkLink(r, from, into)
	}
	return from, into, preview, err
}

func checkLink(r Checks, from, into Player) (LinkPreview, error) {
	if from.ID == into.ID {
		return LinkPreview{}, fault.Refuse(fault.Forbidden, "This key is %s already. Enter the code from your other key.", into.Name)
	}
	if err := cmp.Or(from.CheckUnlisted(), into.CheckUnlisted()); err != nil {
		return LinkPreview{}, err
	}
	return checkMerge(r, from, into)
}
