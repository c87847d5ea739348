package tournament

import (
	"context"
	"errors"
	"slices"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/table"
)

// View is a visit's hold on one tournament, as a spectator or, after Join, as an entrant. It must be closed.
type View struct {
	tournaments *Tournaments
	board       *board
	// joined is set while the visit plays for its entrant. me is that entrant, as last read.
	joined bool
	me     Entrant
	// seen is the last match that Paired has returned.
	seen string
}

// Open follows a tournament. Its changes wake the visit, at a bounded rate.
func (ts *Tournaments) Open(code string) (*View, error) {
	if err := ts.CheckPresent(); err != nil {
		return nil, err
	}
	s, err := ts.Show(code)
	if err != nil {
		return nil, err
	}
	ts.attending.Add(1)
	v := &View{tournaments: ts, board: ts.service.follow(s.Code, ts.Mailbox)}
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
	v.tournaments.service.unfollow(v.board, v.tournaments.Mailbox)
	v.tournaments.attending.Add(-1)
	v.board = nil
}

// Standings may be a moment old, and the visit is then woken again.
func (v *View) Standings() (Standings, error) {
	s, outdated, err := v.board.standings.Get(standingsRest, func() (Standings, error) {
		service := v.tournaments.service
		return service.read(service.Background(context.Background()), v.board.code)
	})
	if outdated {
		v.board.audience.Wake()
	}
	return s, v.tournaments.Report(err)
}

// Mine returns the index of the caller's row, or -1.
func (v *View) Mine(s Standings) int {
	me := v.tournaments.Player().ID
	return slices.IndexFunc(s.Rows, func(r Row) bool { return me != "" && r.player == me })
}

// Entered says that the caller is an entrant, though perhaps a hidden one with no row.
func (v *View) Entered(s Standings) bool {
	return v.Mine(s) >= 0 || slices.Contains(s.hidden, v.tournaments.Player().ID)
}

// State is the entrant's at the last Paired, or "" if the visit has not joined.
func (v *View) State() State {
	if !v.joined {
		return ""
	}
	return v.me.State
}

// Join enters the caller, or takes their place again. It also ends a pause.
func (v *View) Join(bot bool) error {
	ts := v.tournaments
	me, err := ts.enrolled()
	if err != nil {
		return err
	}
	noSeat := ts.service.tables.CheckRoomFor(ts.DB, me)
	var t Tournament
	var e Entrant
	err = ts.Update(func(tx *db.Tx) (err error) {
		t, err = readTournament(tx, v.board.code)
		if err != nil {
			return err
		}
		e, err = entrantOf(tx, t.Code, me)
		if errors.Is(err, fault.ErrMissing) {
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
			e.State, e.Since = Ready, ts.Now()
		}
		return putEntrant(tx, e)
	})
	if err != nil {
		return ts.Report(err)
	}
	v.joined = true
	v.me = e
	v.seen = e.Match
	if e.State == Playing && t.Status != Over {
		v.seen = ""
	}
	ts.service.publishToList(t)
	return nil
}

func errRemoved() error {
	return fault.Refuse(fault.Forbidden, "You are no longer in that tournament.")
}

func newEntrant(tx *db.Tx, t Tournament, player string) (Entrant, error) {
	e := Entrant{Tournament: t.Code, Player: player}
	entries, err := entriesOf(tx, player, true)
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
		return e, fault.Refuse(fault.TooMany, "You are in %d tournaments that are not over, such as %s. Leave one that has not started, or wait.",
			maxEntered, entries[0].Tournament)
	}
	e.Number, err = db.Value[int](tx, `SELECT COALESCE(MAX(number) + 1, 0) FROM entrants WHERE tournament = $1`, t.Code)
	return e, err
}

// Paired opens the entrant's next match, or returns nil while there is none. Call it at each notice between matches.
func (v *View) Paired() (*table.Handle, error) {
	id, err := v.next()
	if id == "" {
		return nil, err
	}
	handle, err := v.tournaments.tables.Paired(id)
	if fault.CodeOf(err) == fault.NotFound {
		// An admin has closed it.
		return v.Paired()
	}
	return handle, err
}

// next returns the id of the entrant's new match. If there is none, it marks them as ready for one.
func (v *View) next() (match string, err error) {
	if !v.joined {
		return "", nil
	}
	ts := v.tournaments
	e, err := entrantOf(ts.DB, v.board.code, ts.Player().ID)
	if errors.Is(err, fault.ErrMissing) {
		v.joined = false
		return "", errRemoved()
	} else if err != nil {
		return "", ts.Report(err)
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

// become changes the entrant's state if it is one of some, and no match has come since Paired.
func (v *View) become(state State, from ...State) error {
	ts := v.tournaments
	code := v.board.code
	me := ts.Player().ID
	err := ts.Update(func(tx *db.Tx) error {
		e, err := entrantOf(tx, code, me)
		if err != nil || !slices.Contains(from, e.State) || state == Ready && e.Match != v.seen {
			return err
		}
		e.State, e.Since = state, ts.Now()
		v.me = e
		return putEntrant(tx, e)
	})
	if err == nil {
		ts.service.publish(code)
	}
	return ts.Report(fault.OrMissing(err, "You are not in that tournament."))
}

// Leave takes the entrant off the list if the tournament has not started, and otherwise pauses.
func (v *View) Leave() error {
	ts := v.tournaments
	code := v.board.code
	me := ts.Player().ID
	var t Tournament
	err := ts.Update(func(tx *db.Tx) (err error) {
		t, err = readTournament(tx, code)
		if err != nil || t.Status != Waiting {
			return err
		}
		e, err := entrantOf(tx, code, me)
		if err != nil {
			return err
		}
		return deleteEntrant(tx, code, e.Number)
	})
	if err != nil {
		return ts.Report(fault.OrMissing(err, "You are not in that tournament."))
	}
	v.joined = false
	if t.Status != Waiting {
		return v.Pause()
	}
	ts.service.publishToList(t)
	return nil
}
