package hall

import (
	"slices"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/hall/tournament"
)

func (h *Hall) assembleTournaments() {
	h.tournaments = tournament.New(tournament.Config{
		Games: h.config.Games, Store: h.store, Update: updateAs[tournament.Tx](h.store.Update), Bus: h.bus, Clock: h.config.Clock,
		SteadyClock: h.config.SteadyClock, Codes: h.codes, Report: h.report, Online: h.present.Online, Renamed: linksTopic,
		Start: func(t tournament.Table) error {
			_, err := h.Arrange(Arrangement{
				Game: t.Game, Players: t.Players, Clock: t.Tournament.Clock, Private: t.Tournament.Private, Tournament: t.Tournament.Code,
				Then: func(tx Tx, m *match.Match) error { return t.Then(tx, m) },
			})
			return err
		},
		CheckSeat: func(player string) error { return h.checkTableSeats(h.store, []string{player}) },
	})
	h.director = tournament.NewDirector(h.tournaments)
}

// expire acts on a match's deadline. After an outage, a league's matches wait for their players.
func (h *Hall) expire(id string, now time.Time) error {
	return h.rooms.change(h.store, id, func(m *match.Match) error {
		waits, err := h.tournaments.InGrace(m.Tournament)
		if err != nil {
			return err
		}
		if waits && m.Status == match.Playing {
			return m.Postpone(now)
		}
		return m.Expire(now)
	})
}

// SetAccess tells the hall which keys its door lets in. Call it before there is a visit.
func (h *Hall) SetAccess(getsIn func(fingerprint string) bool) { h.getsIn = getsIn }

// WithdrawShutOut gives up the places, in tournaments that have not started, of the players of whom no key gets in.
func (h *Hall) WithdrawShutOut() error {
	players, err := h.tournaments.WaitingPlayers()
	if err != nil {
		return h.report(err)
	}
	for _, player := range players {
		if err := h.withdrawIfShutOut(player); err != nil {
			return h.report(err)
		}
	}
	return nil
}

func (h *Hall) withdrawIfShutOut(player string) error {
	if h.getsIn == nil {
		return nil
	}
	keys, err := h.store.Keys(player)
	if err != nil || slices.ContainsFunc(keys, func(k account.Key) bool { return h.getsIn(k.Fingerprint) }) {
		return err
	}
	return h.tournaments.Withdraw(player)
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
