package hall

import (
	"cmp"
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/prune"
	"arcade.example/arcade/internal/results"
)

func (h *Hall) assembleHosting() {
	// The first screen, which shows the message of the day, follows the lobby.
	h.enforcer.MOTDChanged = func() { h.bus.Deliver(lobbyTopic) }
	h.Invitations = &moderation.Invitations{
		Enforcer: h.enforcer, Accounts: h.accounts, Guesses: codes.NewGuesses(), Report: h.report,
		Update: func(change func(moderation.Tx) error) error {
			return h.store.Update(func(tx Tx) error { return change(belongings{tx, h}) })
		},
	}
}

func (h *Hall) startPruning() {
	if h.config.KeepBotMatches == 0 {
		return
	}
	schedule := &prune.Schedule{
		Store: h.store, Update: updateAs[prune.Tx](h.store.Update), Keep: h.config.KeepBotMatches, Now: h.now,
		Pruned: func(matches int) {
			h.config.Log.Info("pruned old matches of bots", "matches", matches)
			h.bus.Publish(lobbyTopic)
		},
	}
	h.workers.Go(prune.Topic, schedule.Run)
}

// SyncRoster gives each entry its player, and frees those whom no entry has.
func (h *Hall) SyncRoster(entries []account.RosterEntry) (account.RosterReport, error) {
	return h.accounts.SyncRoster(entries)
}

// RosterAdmits says whether a key that SyncRoster gave to nobody may get in as the player who has it.
func (h *Hall) RosterAdmits(fingerprint string) bool { return h.accounts.RosterAdmits(fingerprint) }

// Seasons lists the seasons, the one under way first.
func (v *Visit) Seasons() ([]ranking.Season, error) { return v.hall.Boards.Seasons() }

// Results reads everybody's results, for an admin.
func (v *Visit) Results() (results.Reader, error) {
	if _, err := v.Admin(); err != nil {
		return results.Reader{}, err
	}
	h := v.hall
	return results.Reader{
		Store: v.store, Games: h.config.Games, Zone: cmp.Or(h.config.Zone, time.UTC), Now: h.now(),
		AwaitTurn: v.store.meter.AwaitTurn, Report: h.report,
	}, nil
}

// Prune deletes, for an admin, the bots' matches that are older than age, or else than
// KeepBotMatches. It returns the time before which they ended, which is zero with neither.
func (v *Visit) Prune(age time.Duration) (pruned int, before time.Time, err error) {
	h := v.hall
	admin, err := v.Admin()
	if age = cmp.Or(age, h.config.KeepBotMatches); err != nil || age == 0 {
		return 0, before, err
	}
	before = h.now().Add(-age)
	if err := admin.Note("prune", "before "+before.Format("2006-01-02 15:04 UTC")); err != nil {
		return 0, before, err
	}
	defer h.bus.Publish(lobbyTopic)
	pruner := prune.Pruner{Store: v.store, Update: updateAs[prune.Tx](v.store.Update), AwaitTurn: v.store.meter.AwaitTurn, Report: h.report}
	pruned, err = pruner.Run(before)
	return pruned, before, err
}
