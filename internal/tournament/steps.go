package tournament

import (
	"cmp"
	"errors"
	"slices"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/match"
)

// errOvertaken undoes a step that another node, or a player, has made wrong since it was planned.
func errOvertaken() error { return fault.Refuse(fault.StaleMove, "The tournament has moved on.") }

func entrantAt(all []Entrant, number int) Entrant {
	return all[slices.IndexFunc(all, func(e Entrant) bool { return e.Number == number })]
}

// reread returns a pair's entrants, if neither they nor their tournament have changed in a way that matters.
func reread(tx Tx, t Tournament, all []Entrant, pair pairing) (two [2]Entrant, err error) {
	if t, err = tx.Tournament(t.Code); err != nil || t.Status != Running {
		return two, cmp.Or(err, errOvertaken())
	}
	for i, number := range pair {
		was := entrantAt(all, number)
		if two[i], err = tx.Entrant(t.Code, number); err != nil || two[i].State != was.State || two[i].Match != was.Match || two[i].Player != was.Player {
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
	table := Table{Tournament: t, Game: game, Players: []string{entrantAt(all, pair[0]).Player, entrantAt(all, pair[1]).Player}}
	table.Then = func(tx Tx, m *match.Match) error {
		two, err := reread(tx, t, all, pair)
		if err == nil && t.Format == League && !two[0].owes(two[1], t.Games) {
			err = errOvertaken()
		}
		for _, e := range two {
			if e.State, e.Match, e.Table = Playing, m.ID, m.Code; err == nil {
				err = tx.PutEntrant(e)
			}
		}
		return err
	}
	err = d.config.Start(table)
	code := fault.CodeOf(err)
	if code == "" || code == fault.Unavailable {
		return err
	}
	// What was in the way, such as a link or a tenth table, may pass with no change to the tournament.
	if w.wakeBy(d.now().Add(retry)); code == fault.StaleMove {
		return nil
	}
	return d.pauseUnseatable(t, table.Players)
}

// pauseUnseatable takes out whoever is banned, deleted or at too many tables, so that their opponent gets another.
func (d *Director) pauseUnseatable(t Tournament, players []string) error {
	for _, player := range players {
		if code := fault.CodeOf(d.config.CheckSeat(player)); code == "" {
			continue
		}
		err := d.config.Update(func(tx Tx) error {
			e, err := tx.EntrantOf(t.Code, player)
			if err != nil || e.State == Playing {
				return err
			}
			e.State = Paused
			return tx.PutEntrant(e)
		})
		if err != nil && !errors.Is(err, fault.ErrMissing) {
			return err
		}
		Tell(d.config.Bus, t.Code)
	}
	return nil
}

func (d *Director) forfeit(t Tournament, all []Entrant, w *watch) error {
	noShow := func(e Entrant) bool {
		since, absent := w.absent[e.Number]
		return absent && !d.now().Before(since.Add(t.patience()))
	}
	due := forfeitsDue(all, noShow, t.Games)
	game, err := d.game(t)
	// With nobody ready to play, nobody is held up.
	if len(due) == 0 || len(w.absent) == len(all) || err != nil {
		return nil
	}
	err = d.config.Update(func(tx Tx) error {
		for _, f := range due[:min(len(due), forfeitBatch)] {
			two, err := reread(tx, t, all, f.pair)
			if err != nil {
				return err
			}
			for two[0].owes(two[1], t.Games) {
				for i := range two {
					two[i].Results = two[i].after(walkover(game, f.pair[1-i], !f.noShows[i], f.noShows[i]), League)
				}
			}
			if err := cmp.Or(tx.PutEntrant(two[0]), tx.PutEntrant(two[1])); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		Tell(d.config.Bus, t.Code)
	} else if fault.CodeOf(err) == fault.StaleMove {
		w.wakeBy(d.now().Add(retry))
		return nil
	}
	return err
}

func (d *Director) finish(planned Tournament) error {
	err := d.config.Update(func(tx Tx) error {
		t, err := tx.Tournament(planned.Code)
		if err != nil || t.Version != planned.Version {
			return err
		}
		t.Status, t.Ends = Over, d.now()
		return tx.PutTournament(t)
	})
	if err == nil {
		d.tell(planned)
	}
	return err
}
