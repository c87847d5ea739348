package hall

import (
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/presence"
	"arcade.example/arcade/internal/tournament"
)

func (h *Hall) assembleTournaments() {
	h.tournaments = tournament.New(tournament.Config{
		Games: h.config.Games, Store: h.store, Update: updateAs[tournament.Tx](h.store.Update), Bus: h.bus, Clock: h.config.Clock,
		Codes: h.codes, Report: h.report, Online: h.present.Online, Renamed: linksTopic,
		Start: func(t tournament.Table) error {
			_, err := h.Arrange(Arrangement{
				Game: t.Game, Players: t.Players, Clock: t.Tournament.Clock, Private: t.Tournament.Private, Tournament: t.Tournament.Code,
				Then: func(tx Tx, m *match.Match) error { return t.Then(tx, m) },
			})
			return err
		},
		CheckSeat: func(player string) error {
			return h.store.Update(func(tx Tx) error { return h.checkTableSeats(tx, []string{player}) })
		},
	})
	h.director = tournament.NewDirector(h.tournaments)
}

// Tournaments is where the visit creates, runs and enters them.
func (v *Visit) Tournaments() tournament.Desk {
	return tournament.Desk{
		Service: v.hall.tournaments, Me: v.Account, Address: presence.NetworkOf(v.identity.Address).String(),
		Admin: v.identity.Admin && !v.Account.Guest(), Mailbox: v.mailbox, Attending: &v.attending,
		Update: updateAs[tournament.Tx](v.update), Guess: v.guess,
		Audit: func(action, code string) error {
			admin, err := v.Admin()
			if err != nil {
				return err
			}
			return admin.Note(action, code)
		},
	}
}

// Paired opens the entrant's next match in a tournament, or returns nil while there is none.
func (t Tables) Paired(view *tournament.View) (*Handle, error) {
	id, err := view.Next()
	if id == "" {
		return nil, err
	}
	t.visit.store.meter.Charge(matchCost / 2)
	handle, err := t.Resume(id)
	if fault.CodeOf(err) == fault.NotFound {
		// An admin has closed it.
		return t.Paired(view)
	}
	return handle, err
}
