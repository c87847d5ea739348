package tournament

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
)

// errOvertaken undoes a step that another node, or a player, has made wrong since it was planned.
func errOvertaken() error { return fault.Refuse(fault.StaleMove, "The tournament has moved on.") }

func entrantAt(all []Entrant, number int) Entrant {
	return all[slices.IndexFunc(all, func(e Entrant) bool { return e.Number == number })]
}

// reread returns a pair's entrants, if neither they nor their tournament have changed in a way that matters.
func reread(tx *db.Tx, t Tournament, all []Entrant, pair pairing) (two [2]Entrant, err error) {
	if t, err = readTournament(tx, t.Code); err != nil || t.Status != Running {
		return two, cmp.Or(err, errOvertaken())
	}
	for i, number := range pair {
		was := entrantAt(all, number)
		if two[i], err = readEntrant(tx, t.Code, number); err != nil || two[i].State != was.State || two[i].Match != was.Match || two[i].Player != was.Player {
			return two, cmp.Or(err, errOvertaken())
		}
	}
	return two, nil
}

func (d *Director) start(t Tournament, all []Entrant, pair pairing, w *watch) error {
	game, err := d.game(t)
	if err != nil {
		return nil // another node may have the game
	}
	players := []string{entrantAt(all, pair[0]).Player, entrantAt(all, pair[1]).Player}
	began := time.Now()
	_, err = d.tables.Arrange(table.Arrangement{
		Game: game, Players: players, Clock: t.Clock, Private: t.Private, Tournament: t.Code,
		Then: func(tx *db.Tx, m *match.Match) error { return seatPair(tx, t, all, pair, m) },
	})
	d.starting += time.Since(began)
	code := fault.CodeOf(err)
	if code == "" || code == fault.Unavailable {
		return err
	}
	// What was in the way, such as a link or a tenth table, may pass with no change to the tournament.
	w.wakeBy(d.Now().Add(retry))
	if code == fault.StaleMove {
		return nil
	}
	return d.pauseUnseatable(t, players)
}

// seatPair notes a pair's match, in the transaction that stores it.
func seatPair(tx *db.Tx, t Tournament, all []Entrant, pair pairing, m *match.Match) error {
	two, err := reread(tx, t, all, pair)
	if err != nil {
		return err
	}
	if t.Format == League && !two[0].owes(two[1], t.Games) {
		return errOvertaken()
	}
	for _, e := range two {
		e.State = Playing
		e.Match = m.ID
		e.Table = m.Code
		if err := putEntrant(tx, e); err != nil {
			return err
		}
	}
	return nil
}

// pauseUnseatable takes out whoever is banned, deleted or at too many tables, so that their opponent gets another.
func (d *Director) pauseUnseatable(t Tournament, players []string) error {
	for _, player := range players {
		if fault.CodeOf(d.tables.CheckRoomFor(d.DB, player)) == "" {
			continue
		}
		err := d.DB.Update(func(tx *db.Tx) error {
			e, err := entrantOf(tx, t.Code, player)
			if err != nil || e.State == Playing {
				return err
			}
			e.State = Paused
			return putEntrant(tx, e)
		})
		if err != nil && !errors.Is(err, fault.ErrMissing) {
			return err
		}
		Tell(d.Bus, t.Code)
	}
	return nil
}

// forfeit stores all the forfeits that are due, in one write for each entrant.
func (d *Director) forfeit(t Tournament, all []Entrant, w *watch) error {
	game, err := d.game(t)
	if err != nil {
		return nil // another node may have the game
	}
	noShow := func(e Entrant) bool { return w.absences[e.Number].exceeds(t.patience()) }
	changed := forfeitRest(all, noShow, t.Games, !game.Info().Unsolved)
	if len(changed) == 0 {
		return nil
	}
	err = d.DB.Update(func(tx *db.Tx) error {
		current, err := readTournament(tx, t.Code)
		if err != nil {
			return err
		}
		if current.Status != Running || current.inGrace(d.Now()) {
			return errOvertaken()
		}
		for _, e := range changed {
			stored, err := readEntrant(tx, t.Code, e.Number)
			if err != nil {
				return err
			}
			if stored.State != e.State || stored.Played != entrantAt(all, e.Number).Played {
				return errOvertaken()
			}
			stored.Results = e.Results
			if err := putEntrant(tx, stored); err != nil {
				return err
			}
		}
		return nil
	})
	if fault.CodeOf(err) == fault.StaleMove {
		w.wakeBy(d.Now().Add(retry))
		return nil
	}
	if err == nil {
		Tell(d.Bus, t.Code)
	}
	return err
}

// amend stores a change to a tournament, unless it has changed since it was read. The next round then looks again.
func (d *Director) amend(changed Tournament) error {
	err := d.DB.Update(func(tx *db.Tx) error {
		stored, err := readTournament(tx, changed.Code)
		if err != nil || stored.Version != changed.Version {
			return err
		}
		return putTournament(tx, changed)
	})
	if err == nil {
		d.tell(changed)
	}
	return err
}
