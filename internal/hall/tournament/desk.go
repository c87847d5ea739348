package tournament

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/table"
)

// How many tournaments that are not over there may be. Admins may always create one.
const (
	maxCreated = 5
	maxEntered = 5
	maxOpen    = 500
)

// Desk is where one caller creates, runs and enters tournaments.
type Desk struct {
	*account.Caller
	service *Service
	tables  *table.Tables
	// attending counts the caller's open Views.
	attending atomic.Int32
}

// For returns a caller's Desk.
func (s *Service) For(tables *table.Tables) *Desk {
	return &Desk{Caller: tables.Caller, service: s, tables: tables}
}

// Attending says that the caller has a tournament open. Any goroutine may ask.
func (d *Desk) Attending() bool { return d.attending.Load() > 0 }

// Create stores a tournament that waits to be started. Its creator has no seat unless they join.
func (d *Desk) Create(o Options) (Summary, error) {
	t, err := newTournament(o, d.Now())
	if err == nil {
		t.Creator, err = d.enrolled()
	}
	if err != nil {
		return Summary{}, err
	}
	if !d.IsAdmin() && !d.service.creations.Allow(d.Network().String(), d.Now()) {
		return Summary{}, fault.Refuse(fault.TooMany, "That is too many tournaments. Wait a minute and try again.")
	}
	if err := d.Update(func(tx *db.Tx) error { return d.add(tx, &t) }); err != nil {
		return Summary{}, d.Report(err)
	}
	d.service.tell(t)
	return t.summary(o.Game), nil
}

func (d *Desk) enrolled() (player string, err error) {
	if d.Guest() {
		return "", fault.NoKey()
	}
	err = d.Report(d.Enrol())
	return d.Player().ID, err
}

func (d *Desk) add(tx *db.Tx, t *Tournament) error {
	open, err := openTournaments(tx)
	all := len(open)
	switch mine := slices.DeleteFunc(open, func(o Tournament) bool { return o.Creator != t.Creator }); {
	case err != nil:
		return err
	case d.IsAdmin():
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
		t.Code = d.Codes.Code(length)
		if _, err := readTournament(tx, t.Code); errors.Is(err, fault.ErrMissing) {
			return putTournament(tx, *t)
		} else if err != nil {
			return err
		}
	}
}

// Show returns the standings as the store has them now. Whoever runs the tournament gets the hidden rows too.
func (d *Desk) Show(code string) (s Standings, err error) {
	err = d.Guess(func() (err error) {
		s, err = d.service.read(d.Caller, cmp.Or(codes.Tidy(code), "?"))
		return err
	})
	return s, d.Report(fault.OrMissing(err, "No tournament has that code."))
}

// Runs says that the visitor may start and stop a tournament, and remove its entrants.
func (d *Desk) Runs(s Standings) bool { return runs(d.Caller, s.creator) }

func runs(c *account.Caller, creator string) bool {
	return c.IsAdmin() || creator != "" && creator == c.Player().ID
}

// Start begins pairing.
func (d *Desk) Start(code string) error {
	return d.direct("start", code, func(_ *db.Tx, t *Tournament) error {
		if t.Status != Waiting {
			return fault.Refuse(fault.Forbidden, "That tournament has started already.")
		}
		if t.Format == League && t.Entrants < 2 {
			return fault.Refuse(fault.Forbidden, "A league needs two entrants or more, for nobody can join once it has started.")
		}
		t.Status = Running
		t.Ends = d.Now().Add(t.length())
		return nil
	})
}

// Stop makes the standings final. Matches in play go on, and count for nothing in it.
func (d *Desk) Stop(code string) error {
	return d.direct("stop", code, func(_ *db.Tx, t *Tournament) error {
		t.Status, t.Ends = Over, d.Now()
		return nil
	})
}

// Remove takes out the entrant of a name. Before the start their place is given up.
// After it they are paired no more, and in a league they forfeit the rest.
func (d *Desk) Remove(code, who string) error {
	return d.direct("remove", code, func(tx *db.Tx, t *Tournament) error {
		player, err := account.FindByNameOrKey(tx, who)
		if err != nil {
			return fault.OrMissing(err, noSuchEntrant)
		}
		e, err := entrantOf(tx, t.Code, player.ID)
		if err != nil {
			return fault.OrMissing(err, noSuchEntrant)
		}
		if t.Status == Waiting {
			return deleteEntrant(tx, t.Code, e.Number)
		}
		e.Removed = true
		return putEntrant(tx, e)
	})
}

const noSuchEntrant = "Nobody of that name is in the tournament."

func (d *Desk) direct(action, code string, change func(*db.Tx, *Tournament) error) error {
	s, err := d.Show(code)
	if err != nil {
		return err
	}
	if !d.Runs(s) {
		return fault.Refuse(fault.Forbidden, "Only its creator or an admin can do that to a tournament.")
	}
	var t Tournament
	err = d.Update(func(tx *db.Tx) (err error) {
		if t, err = readTournament(tx, s.Code); err == nil && t.Status == Over {
			err = errOver()
		}
		if err == nil {
			err = change(tx, &t)
		}
		if err != nil {
			return err
		}
		return putTournament(tx, t)
	})
	if err != nil {
		return d.Report(err)
	}
	d.service.tell(t)
	if t.Creator != d.Player().ID {
		return d.audit("tournament-"+action, t.Code)
	}
	return nil
}

// audit records what an admin has done to somebody else's tournament.
func (d *Desk) audit(action, code string) error {
	powers, err := d.service.admins.For(d.Caller)
	if err != nil {
		return err
	}
	return powers.Note(action, code)
}

func errOver() error { return fault.Refuse(fault.Forbidden, "That tournament is over.") }
