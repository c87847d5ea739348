package tournament

import (
	"errors"
	"slices"

	"arcade.example/arcade/internal/fault"
)

// View is a visit's hold on one tournament, as a spectator or, after Join, as an entrant. It must be closed.
type View struct {
	desk  Desk
	board *board
	// joined is set while the visit plays for its entrant. me is that entrant, as last read.
	joined bool
	me     Entrant
	// seen is the last match that Next has returned.
	seen string
}

// Open follows a tournament. Its changes wake the visit, at a bounded rate.
func (d Desk) Open(code string) (*View, error) {
	s, err := d.Show(code)
	if err != nil {
		return nil, err
	}
	d.Attending.Add(1)
	v := &View{desk: d, board: d.follow(s.Code, d.Mailbox)}
	v.board.standings.Notice(Topic)
	return v, nil
}

// Close steps away from the tournament. The entrant keeps their place and their points.
func (v *View) Close() {
	if v.board == nil {
		return
	}
	if v.joined {
		// If this fails they are passed over once offline, or else lose one match on time.
		_ = v.become(Away, Ready, Resting)
	}
	v.desk.unfollow(v.board, v.desk.Mailbox)
	v.desk.Attending.Add(-1)
	v.board = nil
}

// Standings may be a moment old, and the visit is then woken again.
func (v *View) Standings() (Standings, error) {
	s, outdated, err := v.board.standings.Get(standingsRest)
	if outdated {
		v.board.audience.Wake()
	}
	return s, v.desk.config.Report(err)
}

// Mine returns the index of the visitor's row, or -1.
func (v *View) Mine(s Standings) int {
	me := v.desk.Me.Player().ID
	return slices.IndexFunc(s.Rows, func(r Row) bool { return me != "" && r.player == me })
}

// Entered says that the visitor is an entrant, though perhaps a hidden one with no row.
func (v *View) Entered(s Standings) bool {
	return v.Mine(s) >= 0 || slices.Contains(s.hidden, v.desk.Me.Player().ID)
}

// State is the entrant's at the last Next, or "" if the visit has not joined.
func (v *View) State() State {
	if !v.joined {
		return ""
	}
	return v.me.State
}

// Join enters the visitor, or takes their place again. It also ends a pause.
func (v *View) Join(bot bool) error {
	d := v.desk
	me, err := d.enrolled()
	if err != nil {
		return err
	}
	noSeat := d.config.CheckSeat(me)
	var t Tournament
	var e Entrant
	err = d.Update(func(tx Tx) (err error) {
		if t, err = tx.Tournament(v.board.code); err != nil {
			return err
		}
		if e, err = tx.EntrantOf(t.Code, me); errors.Is(err, fault.ErrMissing) {
			e, err = newEntrant(tx, t, me)
		}
		if err == nil && t.Status == Over && e.Removed {
			return errRemoved()
		}
		if err != nil || t.Status == Over {
			return err
		}
		e.Bot = e.Bot || bot
		switch {
		case e.State == Playing:
		case e.Removed:
			return errRemoved()
		case t.Status == Running && noSeat != nil:
			// They would count as there, and hold up whoever owes them a game.
			return noSeat
		default:
			e.State, e.Since = Ready, d.now()
		}
		return tx.PutEntrant(e)
	})
	if err != nil {
		return d.config.Report(err)
	}
	v.joined, v.me, v.seen = true, e, e.Match
	if e.State == Playing && t.Status != Over {
		v.seen = ""
	}
	d.tell(t)
	return nil
}

func errRemoved() error {
	return fault.Refuse(fault.Forbidden, "You are no longer in that tournament.")
}

func newEntrant(tx Tx, t Tournament, player string) (Entrant, error) {
	e := Entrant{Tournament: t.Code, Player: player}
	entries, err := tx.Entries(player, true)
	switch {
	case err != nil:
		return e, err
	case t.Status == Over:
		return e, errOver()
	case t.Status == Running && t.Format == League:
		return e, fault.Refuse(fault.TableFull, "That league has started, and takes nobody new. You can still watch it.")
	case t.Entrants >= t.capacity():
		return e, fault.Refuse(fault.TableFull, "That tournament is full, with %d entrants.", t.Entrants)
	case len(entries) >= maxEntered:
		return e, fault.Refuse(fault.TooMany, "You are in %d tournaments that are not over, such as %s. Leave one that has not started, or wait.", maxEntered, entries[0].Tournament)
	}
	e.Number, err = tx.NextEntrant(t.Code)
	return e, err
}

// Next returns the id of the entrant's match if it has not before, and otherwise says that they
// are ready for one. Call it at each notice between matches.
func (v *View) Next() (match string, err error) {
	if !v.joined {
		return "", nil
	}
	d := v.desk
	e, err := d.config.Store.EntrantOf(v.board.code, d.Me.Player().ID)
	if errors.Is(err, fault.ErrMissing) {
		v.joined = false
		return "", errRemoved()
	} else if err != nil {
		return "", d.config.Report(err)
	}
	v.me = e
	if e.Match != v.seen {
		v.seen = e.Match
		return e.Match, nil
	}
	if e.Removed {
		v.joined = false
		return "", errRemoved()
	}
	if e.State == Resting || e.State == Away {
		err = v.become(Ready, Resting, Away)
	}
	return "", err
}

// Match is the id of the entrant's match, or of their last.
func (v *View) Match() string { return v.me.Match }

// Pause stops the entrant from being paired, until they Join again.
func (v *View) Pause() error { return v.become(Paused, Ready, Resting, Away) }

// become changes the entrant's state if it is one of some, and no match has come since Next.
func (v *View) become(state State, from ...State) error {
	d, code := v.desk, v.board.code
	me := d.Me.Player().ID
	err := d.Update(func(tx Tx) error {
		e, err := tx.EntrantOf(code, me)
		if err != nil || !slices.Contains(from, e.State) || state == Ready && e.Match != v.seen {
			return err
		}
		e.State, e.Since = state, d.now()
		v.me = e
		return tx.PutEntrant(e)
	})
	if err == nil {
		Tell(d.config.Bus, code)
	}
	return d.config.Report(fault.OrMissing(err, "You are not in that tournament."))
}

// Leave takes the entrant off the list if the tournament has not started, and otherwise pauses.
func (v *View) Leave() error {
	d, code := v.desk, v.board.code
	me := d.Me.Player().ID
	var t Tournament
	err := d.Update(func(tx Tx) (err error) {
		if t, err = tx.Tournament(code); err != nil || t.Status != Waiting {
			return err
		}
		e, err := tx.EntrantOf(code, me)
		if err != nil {
			return err
		}
		return tx.DeleteEntrant(code, e.Number)
	})
	if err != nil {
		return d.config.Report(fault.OrMissing(err, "You are not in that tournament."))
	}
	v.joined = false
	if t.Status != Waiting {
		return v.Pause()
	}
	d.tell(t)
	return nil
}
