package tournament

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/pubsub"
)

// How many tournaments that are not over there may be. Admins may always create one.
const (
	maxCreated = 5
	maxEntered = 5
	maxOpen    = 500
)

// Desk is where one visit creates, runs and enters tournaments. It is for one goroutine at a time.
type Desk struct {
	*Service
	Me      *account.Account
	Address string
	Admin   bool
	Mailbox pubsub.Mailbox
	// Update charges the visitor, and Guess runs a look-up by code within their limit of wrong ones.
	Update func(change func(Tx) error) error
	Guess  func(lookUp func() error) error
	// Audit records what an admin has done to somebody else's tournament.
	Audit func(action, code string) error
	// Attending counts the visit's open Views of tournaments.
	Attending *atomic.Int32
}

// Create stores a tournament that waits to be started. Its creator has no seat unless they join.
func (d Desk) Create(o Options) (Summary, error) {
	t, err := newTournament(o, d.now())
	if err == nil {
		t.Creator, err = d.enrolled()
	}
	if err != nil {
		return Summary{}, err
	}
	if !d.Admin && !d.creations.Allow(d.Address, d.now()) {
		return Summary{}, fault.Refuse(fault.TooMany, "That is too many tournaments. Wait a minute and try again.")
	}
	if err := d.Update(func(tx Tx) error { return d.add(tx, &t) }); err != nil {
		return Summary{}, d.config.Report(err)
	}
	d.tell(t)
	return t.summary(o.Game), nil
}

func (d Desk) enrolled() (player string, err error) {
	if d.Me.Guest() {
		return "", fault.NoKey()
	}
	err = d.config.Report(d.Me.Enrol())
	return d.Me.Player().ID, err
}

func (d Desk) add(tx Tx, t *Tournament) error {
	open, err := tx.OpenTournaments()
	all := len(open)
	switch mine := slices.DeleteFunc(open, func(o Tournament) bool { return o.Creator != t.Creator }); {
	case err != nil:
		return err
	case d.Admin:
	case len(mine) >= maxCreated:
		return fault.Refuse(fault.TooMany, "You have %d tournaments that are not over. Stop one first, such as %s.", maxCreated, mine[0].Code)
	case all >= maxOpen:
		return fault.Refuse(fault.TooMany, "This arcade has %d tournaments already. Try again later.", maxOpen)
	}
	length := codes.PublicLength
	if t.Private {
		length = codes.SecretLength
	}
	for {
		t.Code = d.config.Codes.Code(length)
		if _, err := tx.Tournament(t.Code); errors.Is(err, fault.ErrMissing) {
			return tx.PutTournament(*t)
		} else if err != nil {
			return err
		}
	}
}

// Show returns the standings as the store has them now. Whoever runs the tournament gets the hidden rows too.
func (d Desk) Show(code string) (s Standings, err error) {
	err = d.Guess(func() (err error) {
		s, err = d.read(cmp.Or(codes.Tidy(code), "?"), d.runsThoseOf)
		return err
	})
	return s, d.config.Report(fault.OrMissing(err, "No tournament has that code."))
}

// Runs says that the visitor may start and stop a tournament, and remove its entrants.
func (d Desk) Runs(s Standings) bool { return d.runsThoseOf(s.creator) }

func (d Desk) runsThoseOf(creator string) bool {
	return d.Admin || creator != "" && creator == d.Me.Player().ID
}

// Start begins pairing.
func (d Desk) Start(code string) error {
	return d.direct("start", code, func(_ Tx, t *Tournament) error {
		if t.Status != Waiting {
			return fault.Refuse(fault.Forbidden, "That tournament has started already.")
		}
		if t.Format == League && t.Entrants < 2 {
			return fault.Refuse(fault.Forbidden, "A league needs two entrants or more, for nobody can join once it has started.")
		}
		t.Status = Running
		t.Ends = d.now().Add(t.length())
		return nil
	})
}

// Stop makes the standings final. Matches in play go on, and count for nothing in it.
func (d Desk) Stop(code string) error {
	return d.direct("stop", code, func(_ Tx, t *Tournament) error {
		t.Status, t.Ends = Over, d.now()
		return nil
	})
}

// Remove takes out the entrant of a name. Before the start their place is given up.
// After it they are paired no more, and in a league they forfeit the rest.
func (d Desk) Remove(code, who string) error {
	return d.direct("remove", code, func(tx Tx, t *Tournament) error {
		player, err := tx.PlayerByKey(who)
		if errors.Is(err, fault.ErrMissing) {
			player, err = account.FindByName(tx, who)
		}
		if err != nil {
			return fault.OrMissing(err, noSuchEntrant)
		}
		e, err := tx.EntrantOf(t.Code, player.ID)
		if err != nil {
			return fault.OrMissing(err, noSuchEntrant)
		}
		if t.Status == Waiting {
			return tx.DeleteEntrant(t.Code, e.Number)
		}
		e.Removed = true
		return tx.PutEntrant(e)
	})
}

const noSuchEntrant = "Nobody of that name is in the tournament."

func (d Desk) direct(action, code string, change func(Tx, *Tournament) error) error {
	s, err := d.Show(code)
	if err != nil {
		return err
	}
	if !d.Runs(s) {
		return fault.Refuse(fault.Forbidden, "Only its creator or an admin can do that to a tournament.")
	}
	var t Tournament
	err = d.Update(func(tx Tx) (err error) {
		if t, err = tx.Tournament(s.Code); err == nil && t.Status == Over {
			err = errOver()
		}
		if err == nil {
			err = change(tx, &t)
		}
		if err != nil {
			return err
		}
		return tx.PutTournament(t)
	})
	if err != nil {
		return d.config.Report(err)
	}
	d.tell(t)
	if t.Creator != d.Me.Player().ID {
		return d.Audit("tournament-"+action, t.Code)
	}
	return nil
}

func errOver() error { return fault.Refuse(fault.Forbidden, "That tournament is over.") }
